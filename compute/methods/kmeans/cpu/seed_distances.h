#pragma once

#include "compute/methods/kmeans/rules/passes.h"

namespace lloyd::cpu {

/// Implements `SeedDistances::chances` for rows and distances in host memory.
std::vector<float> seedChances(const PointsView& points, const float* nearest, std::span<const std::size_t> tiles,
                               std::span<const float> candidate);

std::unique_ptr<SeedDistances> makeSeedDistances(const PointsView& points);

} // namespace lloyd::cpu
