#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/data/points_view.h"

namespace lloyd::cuda {

/// Adds to `weight` the weights of the rows in `range` that are exactly `point`.
void sumWeightAt(const Queue& queue, const PointsView& points, RowRange range, const float* point,
                 std::uint64_t* weight);

/// Writes the rows at `indices`, row-major.
void gatherRows(const Queue& queue, const PointsView& points, const std::size_t* indices, std::size_t count,
                float* rows);

} // namespace lloyd::cuda
