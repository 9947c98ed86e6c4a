#pragma once

#include "compute/analysis/rules/mean_distances.h"
#include "compute/cuda/context.h"

namespace lloyd::cuda {

/// These fill in `known` for each of the `sorted` rows. Both are in host memory, and go through the device in bands, so
/// they need not fit there.
void measureRuns(Context& context, const PointsView& sorted, std::span<const silhouettes::Run> runs,
                 std::span<silhouettes::MeanDistances> known, Pacer& pacer);
void measureBalls(Context& context, const PointsView& sorted, const silhouettes::Balls& balls,
                  std::span<silhouettes::MeanDistances> known, Pacer& pacer);

} // namespace lloyd::cuda
