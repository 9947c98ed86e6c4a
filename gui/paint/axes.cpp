#include "gui/paint/axes.h"

#include "app/render/axis_ticks.h"
#include "app/render/ticks.h"
#include "compute/maps/neighbor_map.h"
#include "gui/paint/marks.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace lloyd {
namespace {

constexpr double tickLength = 4;

/// The width of the longest label among about ten ticks from `low` to `high`.
int labelWidth(const PlotAxis& axis, double low, double high, const Theme& theme) {
    const QFontMetrics metrics(theme.smallFont);
    int widest = 0;
    for (const Tick& tick : ticksOf(axis, low, high, tickStep(high - low, 10)))
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return widest;
}

Vec3 with(Vec3 point, std::size_t axis, double value) {
    point[axis] = value;
    return point;
}

/// Paints the ticks and name of `axis` along the edge of `box` through `corner`, on the side away from the box. A tick
/// gets no label where an earlier one is in the way, as at the corner of two edges.
void paintEdge(QPainter& painter, const ScreenProjection& projection, const Box& box, const Vec3& corner,
               std::size_t axis, std::span<const Tick> ticks, const QString& name, const Theme& theme,
               std::vector<QRectF>& labels) {
    const QLineF edge(projection.map(with(corner, axis, box.low[axis])),
                      projection.map(with(corner, axis, box.high[axis])));
    if (edge.length() < 30) return; // The edge is seen end on.
    QPointF outward = QPointF(edge.dy(), -edge.dx()) / edge.length();
    if (QPointF::dotProduct(outward, edge.center() - projection.map(box.center())) < 0) outward = -outward;
    const QFontMetricsF metrics(theme.smallFont);
    const auto depthOf = [&](const QString& text) {
        return std::abs(outward.x()) * metrics.horizontalAdvance(text) + std::abs(outward.y()) * metrics.height();
    };

    painter.setPen(theme.mutedInk);
    painter.drawLine(edge);
    double deepest = 0;
    for (const auto& [tick, label] : ticks) {
        const QPointF foot = projection.map(with(corner, axis, tick));
        painter.drawLine(foot, foot + outward * tickLength);
        QRectF area(0, 0, metrics.horizontalAdvance(label) + 4, metrics.ascent());
        area.moveCenter(foot + outward * (tickLength + 3 + depthOf(label) / 2));
        if (std::ranges::any_of(labels, std::bind_front(&QRectF::intersects, area))) continue;
        labels.push_back(area);
        paintText(painter, area.center(), Qt::AlignCenter, label);
        deepest = std::max(deepest, depthOf(label));
    }
    painter.setPen(theme.ink);
    // The upright axis has its name on top, where it takes no width from the box.
    const QPointF place = axis == 2 ? edge.p2() - QPointF(0, 1.2 * metrics.height())
                                    : edge.center() + outward * (tickLength + 6 + deepest + depthOf(name) / 2);
    paintText(painter, place, Qt::AlignCenter, name);
}

/// A map's coordinates mean nothing, so it has a caption in place of ticks.
void paintMapFrame(QPainter& painter, const QRectF& area, const Theme& theme) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(theme.smallFont);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(theme.rule);
    painter.drawRect(area);
    painter.setPen(theme.mutedInk);
    painter.drawText(area.translated(0, area.height() + tickLength), Qt::AlignHCenter | Qt::TextWordWrap, mapCaveat);
    painter.restore();
}

} // namespace

QMargins planeAxesMargins(const PlotSpace& space, const Theme& theme) {
    const QFontMetrics metrics(theme.smallFont);
    if (space.isMap) return {12, 8, metrics.height() + 8, 2 * metrics.height() + 8};
    const int labels = std::max(metrics.horizontalAdvance("−00.000"),
                                space.stretched && space.axes.size() > 1
                                    ? labelWidth(space.axes[1], space.box.low[1], space.box.high[1], theme) + 4
                                    : 0);
    return {labels + 10, metrics.height() + 8, metrics.height() + 8, (space.stretched ? 2 : 1) * metrics.height() + 10};
}

void paintPlaneAxes(QPainter& painter, const Viewport& viewport, const PlotSpace& space, const Theme& theme) {
    if (space.isMap) return paintMapFrame(painter, QRectF(QPointF(), viewport.size), theme);
    const ScreenProjection& projection = viewport.projection;
    const double width = viewport.size.width(), height = viewport.size.height();
    const Vec3 low = projection.unmap({0, height}), high = projection.unmap({width, 0});
    const double xStep =
        tickStep(high[0] - low[0], width / std::max(60, labelWidth(space.axes[0], low[0], high[0], theme) + 24));
    const double yStep = space.stretched ? tickStep(high[1] - low[1], height / 36) : xStep;
    const bool hasY = space.axes.size() > 1;

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(theme.smallFont);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(theme.rule);
    painter.drawRect(QRectF(0, 0, width, height));
    painter.setPen(theme.mutedInk);
    for (const auto& [tick, label] : ticksOf(space.axes[0], low[0], high[0], xStep)) {
        const QPointF foot(projection.map({tick, 0, 0}).x(), height);
        painter.drawLine(foot, foot + QPointF(0, tickLength));
        paintText(painter, foot + QPointF(0, tickLength + 1), Qt::AlignHCenter | Qt::AlignTop, label);
    }
    for (const auto& [tick, label] : hasY ? ticksOf(space.axes[1], low[1], high[1], yStep) : std::vector<Tick>()) {
        const QPointF foot(0, projection.map({0, tick, 0}).y());
        painter.drawLine(foot, foot - QPointF(tickLength, 0));
        paintText(painter, foot - QPointF(tickLength + 3, 0), Qt::AlignRight | Qt::AlignVCenter, label);
    }
    painter.setPen(theme.ink);
    const QFontMetricsF metrics(theme.smallFont);
    const auto nameOf = [&](std::size_t axis) {
        return metrics.elidedText(space.axes[axis].name, Qt::ElideRight, width);
    };
    if (space.stretched) // A column's name would not fit in the corner.
        paintText(painter, {width / 2, height + tickLength + metrics.height() + 1}, Qt::AlignHCenter | Qt::AlignTop,
                  nameOf(0));
    else
        paintText(painter, {width + 7, height}, Qt::AlignLeft | Qt::AlignBottom, nameOf(0));
    if (hasY) paintText(painter, {0, -4}, Qt::AlignLeft | Qt::AlignBottom, nameOf(1));
    painter.restore();
}

void paintBoxAxes(QPainter& painter, const ScreenProjection& projection, const PlotSpace& space, const Theme& theme) {
    const Box& box = space.box;
    Vec3 far = box.low, near = box.high;
    std::array<std::vector<Tick>, 3> ticks;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (projection.orientation.toward[axis] < 0) std::swap(far[axis], near[axis]);
        const double length = QLineF(projection.map(far), projection.map(with(far, axis, near[axis]))).length();
        const int spacing =
            axis == 2 ? 34 : std::max(34, labelWidth(space.axes[axis], box.low[axis], box.high[axis], theme) + 10);
        const double step = tickStep(box.high[axis] - box.low[axis], std::min(length / spacing, 16.0));
        ticks[axis] = ticksOf(space.axes[axis], box.low[axis], box.high[axis], step);
        if (ticks[axis].empty()) // A short edge still needs a number.
            ticks[axis] =
                ticksOf(space.axes[axis], box.low[axis], box.high[axis], tickStep(box.high[axis] - box.low[axis], 3));
    }

    const auto cornersOf = [&](std::size_t wall) {
        const std::size_t a = (wall + 1) % 3, b = (wall + 2) % 3;
        return QPolygonF{projection.map(far), projection.map(with(far, a, near[a])),
                         projection.map(with(near, wall, far[wall])), projection.map(with(far, b, near[b]))};
    };
    // The walls are large, so they are filled the quick way: opaque, and with hard edges that their outlines cover.
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (std::size_t wall = 0; wall < 3; ++wall) {
        painter.setBrush(blend(theme.paper, theme.ink, wall == 2 ? 0.045F : 0.02F));
        painter.drawConvexPolygon(cornersOf(wall));
    }
    painter.restore();
    painter.setBrush(Qt::NoBrush);
    for (std::size_t wall = 0; wall < 3; ++wall) {
        const std::size_t a = (wall + 1) % 3, b = (wall + 2) % 3;
        painter.setPen(withOpacity(theme.ink, 0.16));
        painter.drawPolygon(cornersOf(wall));
        painter.setPen(theme.grid);
        for (const auto& [along, across] : {std::pair{a, b}, {b, a}})
            for (const Tick& tick : ticks[along]) {
                const Vec3 foot = with(far, along, tick.position);
                painter.drawLine(projection.map(foot), projection.map(with(foot, across, near[across])));
            }
    }

    // The floor's two near edges, and the upright edge on the left.
    const Vec3 floor = with(near, 2, far[2]);
    const Vec3 oneSide = with(floor, 0, far[0]), otherSide = with(floor, 1, far[1]);
    const Vec3 left = projection.map(oneSide).x() < projection.map(otherSide).x() ? oneSide : otherSide;
    painter.setFont(theme.smallFont);
    std::vector<QRectF> labels;
    for (std::size_t axis = 0; axis < 3; ++axis)
        paintEdge(painter, projection, box, axis == 2 ? left : floor, axis, ticks[axis],
                  QFontMetricsF(theme.smallFont).elidedText(space.axes[axis].name, Qt::ElideRight, 170), theme, labels);
}

} // namespace lloyd
