#pragma once

#include "compute/core/pacer.h"
#include "compute/data/moment_lanes.h"
#include "compute/data/points_info.h"
#include "compute/data/points_view.h"

namespace lloyd {

/// The weighted sum of one column's values, and of their squares.
struct ColumnMoments {
    double sum = 0;
    DoubleDouble squares;
};

/// Measures points in host memory. The result does not depend on the number of threads.
std::vector<ColumnMoments> measureMoments(const PointsView& points, Pacer& pacer);

/// Adds up the blocks of each column. They lie in order, column after column.
std::vector<ColumnMoments> addUpBlocks(std::span<const MomentLanes> blocks, std::size_t columns);

/// Sets `sumOfSquares` and `meanVariance`.
void setMoments(PointsInfo& info, std::span<const ColumnMoments> columns);

} // namespace lloyd
