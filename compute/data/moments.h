#pragma once

#include "compute/core/pacer.h"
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

/// Sets `sumOfSquares` and `meanVariance`.
void setMoments(PointsInfo& info, std::span<const ColumnMoments> columns);

} // namespace lloyd
