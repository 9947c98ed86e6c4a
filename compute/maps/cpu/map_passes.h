#pragma once

#include "compute/maps/rules/map_passes.h"

namespace lloyd::cpu {

/// The points and `pacer` must outlive the result.
std::unique_ptr<maps::MapPasses> makeMapPasses(const PointsView& points, Pacer& pacer);

} // namespace lloyd::cpu
