#include "gui/paint/chart.h"

#include "gui/format.h"
#include "gui/paint/marks.h"
#include "gui/paint/ticks.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// The vertical axis. Its first and last ticks are its ends.
struct Scale {
    std::vector<double> ticks;
    bool logarithmic = false;
    double logOfZero = 0; ///< Where 0 is put on a logarithmic scale.

    double share(double value) const {
        const auto level = [this](double v) { return logarithmic ? (v < 1 ? logOfZero : std::log10(v)) : v; };
        return (level(value) - level(ticks.front())) / (level(ticks.back()) - level(ticks.front()));
    }
};

Scale scaleFor(const Chart& chart, double intervals) {
    auto [low, high] = std::ranges::minmax(chart.values);
    if (chart.style == Chart::Style::LogBars) {
        const double decades = std::max(1.0, std::ceil(std::log10(std::max(high, 1.0))));
        const double stride = std::ceil(decades / std::max(1.0, std::floor(intervals)));
        Scale scale{{0}, true, -0.5 * stride};
        for (int i = 1; scale.ticks.back() < std::max(high, 1.0); ++i) scale.ticks.push_back(std::pow(10, i * stride));
        return scale;
    }
    if (chart.style == Chart::Style::Bars) low = 0;
    // Tick labels have four digits, so a narrower range would give them all the same one.
    const double step = tickStep(std::max(high - low, high / 100), intervals);
    const double first = std::floor(low / step) * step;
    return {ticksBetween(first, std::max(std::ceil(high / step) * step, first + step), step)};
}

} // namespace

void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme) {
    const QFontMetricsF metrics(theme.smallFont);
    const double line = metrics.height();
    painter.setFont(theme.smallFont);
    painter.setPen(theme.mutedInk);
    paintText(painter, area.topLeft(), Qt::AlignLeft | Qt::AlignTop, chart.title);
    painter.setPen(theme.ink);
    paintText(painter, area.topRight(), Qt::AlignRight | Qt::AlignTop, chart.reading);
    if (chart.values.empty()) return;

    const QRectF plot = area.adjusted(metrics.horizontalAdvance("00.00M") + 4, line * 1.6, -2, -line - 3);
    const Scale scale = scaleFor(chart, std::clamp(plot.height() / (line * 1.5), 1.0, 5.0));
    const int count = static_cast<int>(chart.values.size());
    const double slot = plot.width() / std::max(count, 4);
    const auto xOf = [&](double index) { return plot.left() + (index + 0.5) * slot; };
    const auto yOf = [&](double value) { return plot.bottom() - scale.share(value) * plot.height(); };

    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const double tick : scale.ticks) {
        painter.setPen(tick == scale.ticks.front() ? theme.rule : theme.grid);
        painter.drawLine(QLineF(plot.left(), yOf(tick), plot.right(), yOf(tick)));
        painter.setPen(theme.mutedInk);
        paintText(painter, {plot.left() - 4, yOf(tick)}, Qt::AlignRight | Qt::AlignVCenter, formatCompact(tick));
    }
    paintText(painter, {area.left(), plot.bottom() + line * 0.3}, Qt::AlignLeft | Qt::AlignTop, "iter.");
    for (const double tick : ticksBetween(1, count, std::max(1.0, tickStep(count, count * slot / (2.4 * line))))) {
        const QPointF foot(xOf(tick - 1), plot.bottom());
        painter.drawLine(foot, foot + QPointF(0, 2));
        const QString label = formatCount(tick);
        paintText(painter,
                  {std::min(foot.x(), area.right() - metrics.horizontalAdvance(label) / 2), foot.y() + line * 0.3},
                  Qt::AlignHCenter | Qt::AlignTop, label);
    }

    painter.setRenderHint(QPainter::Antialiasing);
    const QColor faint = withOpacity(theme.accent, 0.3);
    if (chart.style != Chart::Style::Line) {
        const double width = std::min(slot > 4 ? slot * 0.75 : slot, 18.0);
        for (int i = 0; i < count; ++i)
            painter.fillRect(
                QRectF(QPointF(xOf(i) - width / 2, yOf(chart.values[i])), QPointF(xOf(i) + width / 2, plot.bottom())),
                i <= chart.current ? theme.accent : faint);
        return;
    }
    QPolygonF points;
    for (int i = 0; i < count; ++i) points << QPointF(xOf(i), yOf(chart.values[i]));
    painter.setPen(QPen(faint, 1.6));
    painter.drawPolyline(points);
    if (chart.current < 0) return;
    painter.setPen(QPen(theme.accent, 1.6));
    painter.drawPolyline(points.constData(), chart.current + 1);
    painter.setBrush(theme.accent);
    painter.drawEllipse(points[chart.current], 2.6, 2.6);
}

} // namespace lloyd
