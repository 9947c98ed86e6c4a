#pragma once

#include "app/trace/artwork.h"
#include "app/trace/borders.h"
#include "app/trace/knots.h"

namespace lloyd {

/// Estimates of where a border ran before it became pixels.
struct BorderPoints {
    std::vector<QPointF> points; ///< In order. They include both ends, unless the border is a loop.
    /// The indices of the points that are corners of pixels and must stay so, in order. Ends are not listed.
    std::vector<int> corners;
    bool isExact = false; ///< Whether it has no other points, and so needs no fitting.
    Precision precision = {};
};

/// A soft border is placed by the blends of its pixels, and a hard one by the lengths of its stairs.
BorderPoints pointsAlong(const Border& border, const Artwork& artwork);

} // namespace lloyd
