#pragma once

#include <QPolygonF>
#include <QTransform>

#include <span>
#include <vector>

namespace lloyd {

/// For each site, the part of `bounds` that is nearest to it; perhaps empty. Of equal sites, the first has the cell.
/// Takes time quadratic in their number. The squared length of a step v is the dot product of v and `metric.map(v)`.
std::vector<QPolygonF> voronoiCells(std::span<const QPointF> sites, const QRectF& bounds,
                                    const QTransform& metric = {});

} // namespace lloyd
