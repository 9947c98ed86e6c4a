#pragma once

#include <QPolygonF>

#include <span>
#include <vector>

namespace lloyd {

/// For each site, the part of `bounds` that is nearest to it; perhaps empty. Of equal sites, the first has the cell.
/// Takes time quadratic in their number.
std::vector<QPolygonF> voronoiCells(std::span<const QPointF> sites, const QRectF& bounds);

} // namespace lloyd
