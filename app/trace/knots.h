#pragma once

#include "app/trace/geometry.h"

#include <vector>

namespace lloyd {

/// How far a row of points can be trusted.
struct Precision {
    double tolerance;
    /// A corner's angle times its shorter side exceeds this many tolerances. On a circle of any size that product is at
    /// most 8, if the points have no noise.
    double sharpness;
};

/// A place where one segment of a fitted curve may end and the next begin.
struct Knot {
    QPointF at;
    int before = 0, after = 0; ///< The points up to `before` lead to it, and those from `after` lead away.
    bool isCorner = false;
    QPointF tangent = {};    ///< Of length 1, or null at a corner.
    bool startsLine = false; ///< Whether the points run straight to the next knot.
};

/// Finds the corners and the straight stretches of a row of points, and enough further knots that the points bend
/// little between two of them. If they are `closed`, the last one repeats the
/// first, and so does the last knot; otherwise both ends are corners.
std::vector<Knot> findKnots(Polyline points, bool closed, Precision precision);

} // namespace lloyd
