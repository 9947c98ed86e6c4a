#include "gui/pages/streams/timeline_plot.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "app/streams/chrome_trace.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"

#include <algorithm>
#include <array>

namespace lloyd {
namespace {

constexpr double inset = 14, tickLength = 4;

/// The colours come from the clusters' palette, which colour-blind viewers can tell apart.
QColor colorOf(SpanKind kind) {
    return clusterColor(static_cast<int>(kind) - static_cast<int>(SpanKind::Upload));
}

} // namespace

TimelinePlot::TimelinePlot(const StreamsOutcome& outcome, const QRectF& area, Theme theme)
    : m_outcome(&outcome),
      m_theme(std::move(theme)),
      m_line(QFontMetricsF(m_theme.smallFont).height()),
      m_firstLane(outcome.setup.issuing.defaultStreamCall ? Span::defaultStreamLane : 1) {
    const double names = QFontMetricsF(m_theme.smallFont).horizontalAdvance(laneName(Span::defaultStreamLane)) + 8;
    const QRectF inner = area - QMarginsF(inset + names, 2 * m_line, 2 * inset, 2.8 * m_line);
    const double totalsHeight = 2.7 * m_line, gap = 0.5 * m_line;
    const int count = outcome.setup.issuing.streams + 1 - m_firstLane;
    m_lanes = {inner.topLeft(),
               QSizeF(inner.width(), std::min(inner.height() - totalsHeight - gap, count * 5.5 * m_line))};
    m_totals = {inner.left(), m_lanes.bottom() + gap, inner.width(), totalsHeight};
}

double TimelinePlot::xOf(double milliseconds) const {
    const double longest = std::max(m_outcome->milliseconds(), m_outcome->oneStreamMilliseconds);
    return m_lanes.left() + m_lanes.width() * milliseconds / longest;
}

QRectF TimelinePlot::laneBox(int lane) const {
    const double height = m_lanes.height() / (m_outcome->setup.issuing.streams + 1 - m_firstLane);
    return QRectF(m_lanes.left(), m_lanes.top() + (lane - m_firstLane) * height, m_lanes.width(), height) -
           QMarginsF(0, 0.08 * height, 0, 0.08 * height);
}

QRectF TimelinePlot::barOf(const Span& span) const {
    const QRectF lane = laneBox(span.lane);
    const double left = xOf(span.begin), width = xOf(span.end) - left;
    return {left, lane.top(), width > 4 ? width - 1 : std::max(width, 1.5), lane.height()};
}

int TimelinePlot::spanAt(QPointF position) const {
    int nearest = -1;
    double reach = 4; // Some bars are too thin to point at.
    for (int index = 0; index < std::ssize(m_outcome->spans); ++index) {
        const QRectF bar = barOf(m_outcome->spans[index]);
        const double distance = std::max(bar.left() - position.x(), position.x() - bar.right());
        if (position.y() < bar.top() || position.y() > bar.bottom() || distance >= reach) continue;
        reach = distance;
        nearest = index;
    }
    return nearest;
}

void TimelinePlot::paint(QPainter& painter, int chosen, const QString& reading) const {
    painter.setFont(m_theme.smallFont);
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(painter);
    paintLanes(painter);
    paintTotals(painter);
    if (chosen < 0) return;
    painter.setPen(QPen(m_theme.ink, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(barOf(m_outcome->spans[chosen]));
    paintText(painter, {m_totals.left(), m_totals.bottom() + 1.5 * m_line}, Qt::AlignLeft | Qt::AlignTop, reading);
}

void TimelinePlot::paintAxis(QPainter& painter) const {
    const double longest = std::max(m_outcome->milliseconds(), m_outcome->oneStreamMilliseconds);
    for (const double tick : ticksBetween(0, longest, tickStep(longest, m_lanes.width() / (3.5 * m_line)))) {
        const QPointF foot(xOf(tick), m_totals.bottom());
        painter.setPen(m_theme.grid);
        painter.drawLine(QPointF(foot.x(), m_lanes.top()), foot);
        painter.setPen(m_theme.mutedInk);
        painter.drawLine(foot, foot + QPointF(0, tickLength));
        paintText(painter, foot + QPointF(0, tickLength), Qt::AlignHCenter | Qt::AlignTop, formatNumber(tick, 4));
    }
    paintText(painter, m_totals.bottomLeft() + QPointF(-14, tickLength), Qt::AlignRight | Qt::AlignTop, "time, ms");
    painter.setPen(m_theme.rule);
    painter.drawLine(m_totals.bottomLeft(), m_totals.bottomRight());
}

void TimelinePlot::paintLegend(QPainter& painter) const {
    constexpr std::array kinds{std::pair{SpanKind::Upload, "upload"}, std::pair{SpanKind::Kernel, "kernel"},
                               std::pair{SpanKind::Download, "download"}};
    const QFontMetricsF metrics(m_theme.smallFont);
    QPointF place(m_lanes.left(), m_lanes.top() - 0.9 * m_line);
    painter.setPen(m_theme.ink);
    for (const auto& [kind, name] : kinds) {
        painter.fillRect(QRectF(place.x(), place.y() - 0.35 * m_line, 0.7 * m_line, 0.7 * m_line), colorOf(kind));
        paintText(painter, place + QPointF(m_line, 0), Qt::AlignLeft | Qt::AlignVCenter, name);
        place.rx() += metrics.horizontalAdvance(name) + 2 * m_line;
    }
    painter.setPen(m_theme.mutedInk);
    paintText(painter, {m_lanes.right(), place.y()}, Qt::AlignRight | Qt::AlignVCenter, "numbered by chunk");
}

void TimelinePlot::paintName(QPainter& painter, const QRectF& row, const QString& name) const {
    painter.setPen(m_theme.ink);
    paintText(painter, {row.left() - 8, row.center().y()}, Qt::AlignRight | Qt::AlignVCenter, name);
}

void TimelinePlot::paintLanes(QPainter& painter) const {
    const QFontMetricsF metrics(m_theme.smallFont);
    for (int lane = m_firstLane; lane <= m_outcome->setup.issuing.streams; ++lane) {
        painter.fillRect(laneBox(lane), withOpacity(m_theme.ink, 0.04));
        paintName(painter, laneBox(lane), laneName(lane));
    }
    for (const Span& span : m_outcome->spans) {
        const QRectF bar = barOf(span);
        const QColor color = span.lane == Span::defaultStreamLane ? m_theme.ink : colorOf(span.kind);
        const QString number = QString::number(span.chunk);
        painter.fillRect(bar, color);
        painter.setPen(inkOn(color));
        if (metrics.horizontalAdvance(number) + 1 < bar.width())
            paintText(painter, bar.center(), Qt::AlignCenter, number);
    }
}

void TimelinePlot::paintTotals(QPainter& painter) const {
    const auto paintTotal = [&](int row, const QString& name, double milliseconds, const QColor& color) {
        const QRectF bar(m_totals.left(), m_totals.top() + row * 1.3 * m_line, xOf(milliseconds) - m_totals.left(),
                         1.1 * m_line);
        painter.fillRect(bar, color);
        paintName(painter, bar, name);
        painter.setPen(inkOn(color));
        paintText(painter, {bar.right() - 5, bar.center().y()}, Qt::AlignRight | Qt::AlignVCenter,
                  formatDuration(milliseconds));
    };
    paintTotal(0, "Total", m_outcome->milliseconds(), m_theme.mutedInk);
    paintTotal(1, "On one stream", m_outcome->oneStreamMilliseconds, m_theme.rule);
    painter.setPen(QPen(m_theme.mutedInk, 1, Qt::DashLine));
    const double end = xOf(m_outcome->milliseconds());
    painter.drawLine(QPointF(end, m_lanes.top()), QPointF(end, m_totals.top()));
}

} // namespace lloyd
