#include "gui/methods/kmeans/voronoi.h"

#include <QRectF>

#include <algorithm>

namespace lloyd {
namespace {

/// Cuts off the part of a convex polygon that is nearer to `rival` than to `site`.
void clip(QPolygonF& cell, QPointF site, QPointF rival, const QTransform& metric) {
    const QPointF normal = metric.map(rival - site);
    const auto beyond = [&](QPointF point) { return QPointF::dotProduct(point - (site + rival) / 2, normal); };
    if (std::ranges::none_of(std::as_const(cell), [&](QPointF corner) { return beyond(corner) > 0; })) return;
    QPolygonF kept;
    for (qsizetype i = 0; i < cell.size(); ++i) {
        const QPointF from = cell[i], to = cell[(i + 1) % cell.size()];
        const double before = beyond(from), after = beyond(to);
        if (before <= 0) kept << from;
        if (before * after < 0) kept << from + (to - from) * (before / (before - after));
    }
    cell = kept;
}

} // namespace

std::vector<QPolygonF> voronoiCells(std::span<const QPointF> sites, const QRectF& bounds, const QTransform& metric) {
    std::vector<QPolygonF> cells(sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) {
        cells[i] << bounds.topLeft() << bounds.topRight() << bounds.bottomRight() << bounds.bottomLeft();
        for (std::size_t other = 0; other < sites.size(); ++other) {
            if (other < i && sites[other] == sites[i]) cells[i].clear();
            clip(cells[i], sites[i], sites[other], metric);
        }
    }
    return cells;
}

} // namespace lloyd
