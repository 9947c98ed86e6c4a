#pragma once

#include "compute/cuda/point_store.h"
#include "compute/maps/rules/map_passes.h"

namespace lloyd::cuda {

/// `points` and `pacer` must outlive the result.
std::unique_ptr<maps::MapPasses> makeMapPasses(PointStore& points, Pacer& pacer);

} // namespace lloyd::cuda
