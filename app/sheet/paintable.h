#pragma once

#include "app/trace/artwork.h"
#include "app/trace/regions.h"

namespace lloyd {

/// The side of the cells in which a sheet's regions are worked out, in millimetres on the paper.
inline constexpr double cellMillimetres = 0.25;

/// Redraws the artwork with `cells` cells, and merges away each region that has no room for a number and each part that
/// is too thin for a brush.
Artwork paintable(const Artwork& artwork, QSize cells, Pacer& pacer);

/// Returns for each pixel the distance from its centre to the nearest other colour or the frame, in pixels.
std::vector<float> depthsOf(const LabelMap& map, Pacer& pacer);

} // namespace lloyd
