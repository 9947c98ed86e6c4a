#pragma once

#include "compute/cuda/point_store.h"
#include "compute/maps/rules/component_passes.h"

namespace lloyd::cuda {

/// About how much device memory the passes take beside the points.
std::size_t componentBytes(const PointsInfo& info, std::size_t sampledRows);

/// `points` must be held on the device. They and `pacer` must outlive the result.
std::unique_ptr<components::ComponentPasses> makeComponentPasses(const PointStore& points, Pacer& pacer);

} // namespace lloyd::cuda
