#include "gui/pages/distances/silhouette_view.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "app/runs/cluster_names.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/display.h"
#include "gui/paint/marks.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

constexpr double inset = 10, tickLength = 4;

/// Maps silhouettes from `low`, which is negative, up to 1 onto x.
struct Scale {
    QRectF area;
    double low;

    double x(double value) const { return area.left() + (value - low) / (1 - low) * area.width(); }
};

/// The outline of descending values from `top` to `bottom`, with a step for each value or each pixel.
QPolygonF outlineOf(std::span<const double> values, double top, double bottom, const Scale& scale) {
    const std::size_t steps = std::min(values.size(), static_cast<std::size_t>(bottom - top));
    QPolygonF outline{{scale.x(0), top}};
    for (std::size_t step = 0; step < steps; ++step) {
        const double x = scale.x(values[steps > 1 ? step * (values.size() - 1) / (steps - 1) : values.size() / 2]);
        for (const std::size_t edge : {step, step + 1})
            outline << QPointF(x, std::lerp(top, bottom, static_cast<double>(edge) / static_cast<double>(steps)));
    }
    return outline << QPointF(scale.x(0), bottom);
}

void paintAxis(QPainter& painter, const Scale& scale, const Theme& theme) {
    const QRectF& area = scale.area;
    const double line = QFontMetricsF(theme.smallFont).height();
    for (const double tick : ticksBetween(scale.low, 1, tickStep(1 - scale.low, area.width() / (2.4 * line)))) {
        const QPointF foot(scale.x(tick), area.bottom());
        painter.setPen(tick == 0 ? theme.rule : theme.grid);
        painter.drawLine(QPointF(foot.x(), area.top()), foot);
        painter.setPen(theme.mutedInk);
        painter.drawLine(foot, foot + QPointF(0, tickLength));
        paintText(painter, foot + QPointF(0, tickLength), Qt::AlignHCenter | Qt::AlignTop, formatNumber(tick, 2));
    }
    paintText(painter, {area.center().x(), area.bottom() + tickLength + line}, Qt::AlignHCenter | Qt::AlignTop,
              "1: far from other clusters");
    painter.setPen(theme.rule);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
}

} // namespace

SilhouetteView::SilhouetteView(const Playback& playback, const DisplayModel& display)
    : m_playback(&playback),
      m_display(&display),
      m_renderer(playback.engine(), [this] { update(); }, Priority::SlowDrawing) {
    setAccessibleName("Silhouette plot");
    setToolTip("For each point, (b − a) / max(a, b): a is its mean distance within its cluster, and b that to the "
               "nearest other.\nEach cluster's mean is at the right, and the dashed line is the mean of all.");
    setMinimumSize(150, 160);
    connect(&playback, &Playback::runReplaced, this, [this] { m_renderer.setSubject(m_playback->run()->subject); });
    connect(&playback, &Playback::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&display, &DisplayModel::changed, this, qOverload<>(&QWidget::update));
}

void SilhouetteView::paintEvent(QPaintEvent*) {
    const Moment& moment = m_playback->moment();
    const Frame* frame = moment.frame();
    const bool labelled = frame && frame->labelledBy;
    if (labelled)
        m_renderer.request(
            {frame->labelledBy,
             frameColors(*moment.run, *frame, m_display->value().labelMap, m_display->value().annotations.styles),
             moment.run->settings.seed});
    const auto* picture = labelled ? m_renderer.picture() : nullptr;

    const Theme theme(palette(), font());
    const QFontMetricsF metrics(theme.smallFont);
    const double line = metrics.height();
    QPainter painter(this);
    painter.setFont(theme.smallFont);
    QString title = "Silhouette",
            note = labelled ? (picture ? "It needs two clusters." : "Scoring…") : "No clusters yet.";
    if (picture && picture->drawing) {
        const SilhouettePlot& plot = *picture->drawing;
        title += ", mean " + formatAgreement(plot.points.mean);
        note = QString(moment.subject()->hasUnitRows() ? "Cosine" : "Euclidean") +
               (plot.sampled ? ", sample of " : ", all ") +
               formatCount(static_cast<double>(plot.points.values.size()), moment.subject()->words.item);
        paintPlot(painter, QRectF(rect()) - QMarginsF(inset, 3 * line + inset, inset, 2 * line + inset), theme);
    }
    painter.setPen(theme.ink);
    paintText(painter, {inset, inset / 2}, Qt::AlignLeft | Qt::AlignTop, title);
    painter.setPen(theme.mutedInk);
    painter.drawText(QRectF(inset, inset / 2 + line, width() - inset, 2 * line), Qt::TextWordWrap, note);
    setAccessibleDescription(title + ". " + note);
}

void SilhouetteView::paintPlot(QPainter& painter, const QRectF& area, const Theme& theme) const {
    const auto& [request, plot] = *m_renderer.picture();
    const auto& [values, starts, mean] = plot->points;
    const QFontMetricsF metrics(theme.smallFont);
    const double numberWidth = metrics.horizontalAdvance(QString::number(request.labelledBy->count() - 1)) + 6;
    const Scale scale{area.adjusted(numberWidth, 0, -metrics.horizontalAdvance("−0.00"), 0),
                      std::min(-0.1, std::floor(std::ranges::min(values) * 4) / 4)};
    paintAxis(painter, scale, theme);
    const auto yOf = [&, count = static_cast<double>(values.size())](std::size_t index) {
        return std::round(area.top() + area.height() * static_cast<double>(index) / count);
    };
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t cluster = 0; cluster + 1 < starts.size(); ++cluster) {
        const double top = yOf(starts[cluster]), bottom = yOf(starts[cluster + 1]);
        if (top >= bottom) continue;
        const std::span own = std::span(values).first(starts[cluster + 1]).subspan(starts[cluster]);
        // An image's clusters can have the colour of the paper.
        const bool ownColor = m_playback->moment().subject()->image() != nullptr;
        painter.setPen(ownColor && bottom - top > 4 ? QPen(theme.rule, 0.7) : QPen(Qt::NoPen));
        painter.setBrush(QColor(request.palette[cluster]));
        painter.drawPolygon(outlineOf(own, top, bottom - (bottom - top > 6 ? 1 : 0), scale));
        if (bottom - top < 0.85 * metrics.height()) continue;
        painter.setPen(theme.mutedInk);
        paintText(painter, {scale.area.left() - 6, (top + bottom) / 2}, Qt::AlignRight | Qt::AlignVCenter,
                  QString::number(cluster));
        paintText(painter, {area.right(), (top + bottom) / 2}, Qt::AlignRight | Qt::AlignVCenter,
                  QString::number(qRound(100 * plot->means[cluster]) / 100.0, 'f', 2).replace('-', "−"));
    }
    painter.setPen(QPen(theme.ink, 1.2, Qt::DashLine));
    painter.drawLine(QPointF(scale.x(mean), area.top()), QPointF(scale.x(mean), area.bottom()));
    for (std::size_t cluster = 0; cluster + 1 < starts.size(); ++cluster) {
        const double top = yOf(starts[cluster]), bottom = yOf(starts[cluster + 1]);
        const QString name =
            clusterName(m_display->value().annotations.styles, *request.labelledBy, static_cast<int>(cluster));
        if (name.isEmpty() || bottom - top < metrics.height()) continue;
        const QString shown = metrics.elidedText(name, Qt::ElideRight, scale.area.right() - scale.x(0) - 10);
        const QRectF plate(scale.x(0) + 2, (top + bottom - metrics.height()) / 2, metrics.horizontalAdvance(shown) + 6,
                           metrics.height());
        painter.fillRect(plate, withOpacity(theme.paper, 0.8));
        painter.setPen(theme.ink);
        paintText(painter, plate.center(), Qt::AlignCenter, shown);
    }
}

} // namespace lloyd
