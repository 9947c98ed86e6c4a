#include "gui/paint/chart.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "gui/paint/marks.h"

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

Scale scaleFor(const std::vector<double>& values, Chart::Style style, double intervals) {
    auto [low, high] = std::ranges::minmax(values);
    if (style == Chart::Style::LogBars) {
        const double decades = std::max(1.0, std::ceil(std::log10(std::max(high, 1.0))));
        const double stride = std::ceil(decades / std::max(1.0, std::floor(intervals)));
        Scale scale{{0}, true, -0.5 * stride};
        for (int i = 1; scale.ticks.back() < std::max(high, 1.0); ++i) scale.ticks.push_back(std::pow(10, i * stride));
        return scale;
    }
    if (style == Chart::Style::Bars) low = 0;
    // Tick labels have four digits, so in a narrower range they would all read the same.
    const double step = tickStep(std::max(high - low, std::abs(high) / 100), intervals);
    const double first = std::floor(low / step) * step;
    return {ticksBetween(first, std::max(std::ceil(high / step) * step, first + step), step)};
}

/// Maps a chart's indices and values to positions.
struct Plot {
    QRectF box;
    int count = 0; ///< The number of slots, side by side.
    Scale scale = {};

    double slot() const { return box.width() / count; }
    double x(double index) const { return box.left() + (index + 0.5) * slot(); }
    double y(double value) const { return box.bottom() - scale.share(value) * box.height(); }

    /// Returns the line through the first `end` values.
    QPolygonF line(const Chart& chart, std::ptrdiff_t end) const {
        QPolygonF points;
        for (int i = 0; i < end; ++i)
            if (std::isfinite(chart.values[i])) points << QPointF(x(i), y(chart.values[i]));
        return points;
    }

    /// Returns the line through the first `end` points of a course.
    QPolygonF line(const QPolygonF& course, qsizetype end) const {
        QPolygonF points;
        for (const QPointF point : course.first(end))
            if (std::isfinite(point.y())) points << QPointF(x(point.x()), y(point.y()));
        return points;
    }
};

Plot plotIn(const QRectF& area, const Chart& chart, const Chart& rival, const Theme& theme) {
    const QFontMetricsF metrics(theme.smallFont);
    return {area.adjusted(metrics.horizontalAdvance("00.00M") + 4, metrics.height() * 1.6, -2, -metrics.height() - 3),
            std::max(static_cast<int>(std::max(chart.values.size(), rival.values.size())), chart.leastSlots)};
}

void paintAxes(QPainter& painter, const QRectF& area, const Plot& plot, const Chart& chart, const Theme& theme) {
    const QFontMetricsF metrics(theme.smallFont);
    const QRectF& box = plot.box;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const double tick : plot.scale.ticks) {
        // A rectangle, since Qt blends a translucent line pixel by pixel.
        painter.fillRect(QRectF(box.left(), std::floor(plot.y(tick)), box.width(), 1),
                         tick == plot.scale.ticks.front() ? theme.rule : theme.grid);
        painter.setPen(theme.mutedInk);
        paintText(painter, {box.left() - 4, plot.y(tick)}, Qt::AlignRight | Qt::AlignVCenter, formatCompact(tick));
    }
    const double top = box.bottom() + metrics.height() * 0.3;
    paintText(painter, {area.left(), top}, Qt::AlignLeft | Qt::AlignTop, chart.axisName);
    const double step = std::max(1.0, tickStep(plot.count, box.width() / (2.4 * metrics.height())));
    for (const double tick : ticksBetween(chart.first, chart.first + plot.count - 1, step)) {
        const QPointF foot(plot.x(tick - chart.first), box.bottom());
        painter.drawLine(foot, foot + QPointF(0, 2));
        const QString label = formatCount(tick);
        paintText(painter, {std::min(foot.x(), area.right() - metrics.horizontalAdvance(label) / 2), top},
                  Qt::AlignHCenter | Qt::AlignTop, label);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

/// Bars are opaque and on whole pixels, which Qt fills directly. It would hand any other to a thread pool and wait.
void paintBars(QPainter& painter, const Plot& plot, const Chart& chart, const Theme& theme) {
    const double width = plot.slot() > 4 ? std::floor(std::min(plot.slot() * 0.75, 18.0)) : std::ceil(plot.slot());
    const QColor pale = blend(theme.paper, theme.accent, 0.3F);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int i = 0; i < std::ssize(chart.values); ++i)
        if (std::isfinite(chart.values[i]))
            painter.fillRect(QRectF(QPointF(plot.x(i) - width / 2, plot.y(chart.values[i])),
                                    QPointF(plot.x(i) + width / 2, plot.box.bottom())),
                             i <= chart.current ? theme.accent : pale);
}

void paintLine(QPainter& painter, const Plot& plot, const Chart& chart, const QColor& color, Qt::PenStyle style) {
    const bool whole = chart.course.isEmpty();
    const QPolygonF all =
        whole ? plot.line(chart, std::ssize(chart.values)) : plot.line(chart.course, chart.course.size());
    const QPolygonF reached = whole ? plot.line(chart, chart.current + 1) : plot.line(chart.course, chart.reached);
    // A wide, smooth line is slow to paint, so no part of it is painted twice.
    painter.setPen(QPen(withOpacity(color, 0.3), 1.6, style));
    painter.drawPolyline(all.sliced(std::max<qsizetype>(reached.size() - 1, 0)));
    if (reached.isEmpty()) return;
    painter.setPen(QPen(color, 1.6, style));
    painter.drawPolyline(reached);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(reached.last(), 3.4, 3.4);
}

void paintDots(QPainter& painter, const Plot& plot, const Chart& chart, const Theme& theme) {
    if (chart.suggested >= 0) {
        const double width = std::clamp(plot.slot(), 8.0, 30.0);
        painter.fillRect(QRectF(plot.x(chart.suggested) - width / 2, plot.box.top(), width, plot.box.height()),
                         withOpacity(theme.accent, 0.16));
    }
    const QPolygonF points = plot.line(chart, std::ssize(chart.values));
    painter.setPen(QPen(theme.accent, 1.6));
    painter.drawPolyline(points);
    painter.setBrush(theme.accent);
    const double radius = std::min(plot.slot() / 4, 3.0);
    for (const QPointF point : points) painter.drawEllipse(point, radius, radius);
    if (chart.current < 0 || !std::isfinite(chart.values[chart.current])) return;
    painter.setPen(QPen(theme.ink, 1.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(plot.line(chart, chart.current + 1).last(), 7, 7);
}

} // namespace

void paintChartHeading(QPainter& painter, const QRectF& area, const QString& title, const QString& reading,
                       const Theme& theme) {
    painter.setFont(theme.smallFont);
    painter.setPen(theme.mutedInk);
    const QFontMetricsF metrics(theme.smallFont);
    const double room = area.width() - metrics.horizontalAdvance(reading + ' ');
    paintText(painter, area.topLeft(), Qt::AlignLeft | Qt::AlignTop, metrics.elidedText(title, Qt::ElideRight, room));
    painter.setPen(theme.ink);
    paintText(painter, area.topRight(), Qt::AlignRight | Qt::AlignTop, reading);
}

void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme, const Chart& rival) {
    const QFontMetricsF metrics(theme.smallFont);
    const bool paired = !rival.values.empty();
    const double ownWidth = paired ? metrics.horizontalAdvance(chart.reading) + 2 * metrics.height() : 0;
    paintChartHeading(painter, area.adjusted(0, 0, -ownWidth, 0), chart.title, (paired ? rival : chart).reading, theme);
    painter.setPen(theme.accent);
    if (paired) paintText(painter, area.topRight(), Qt::AlignRight | Qt::AlignTop, chart.reading);

    std::vector<double> all = chart.values;
    all.insert(all.end(), rival.values.begin(), rival.values.end());
    for (const QPointF point : chart.course + rival.course) all.push_back(point.y());
    std::erase_if(all, [](double value) { return !std::isfinite(value); });
    if (all.empty()) return;
    Plot plot = plotIn(area, chart, rival, theme);
    plot.scale = scaleFor(all, chart.style, std::clamp(plot.box.height() / (metrics.height() * 1.5), 1.0, 5.0));
    paintAxes(painter, area, plot, chart, theme);
    if (paired) paintLine(painter, plot, rival, theme.ink, Qt::DashLine);
    switch (chart.style) {
    case Chart::Style::Line: return paintLine(painter, plot, chart, theme.accent, Qt::SolidLine);
    case Chart::Style::Dots: return paintDots(painter, plot, chart, theme);
    case Chart::Style::Bars:
    case Chart::Style::LogBars: return paintBars(painter, plot, chart, theme);
    }
}

int chartIndexAt(double x, const QRectF& area, const Chart& chart, const Theme& theme) {
    const Plot plot = plotIn(area, chart, {}, theme);
    const int index = static_cast<int>(std::floor((x - plot.box.left()) / plot.slot()));
    return index >= 0 && index < std::ssize(chart.values) ? index : -1;
}

} // namespace lloyd
