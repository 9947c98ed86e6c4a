#pragma once

#include "compute/data/scales.h"

namespace lloyd {

/// Returns a lower bound on the number of distinct rows that narrowing to float32 made equal to another.
///
/// It checks only rows with a value so large that its rounding error exceeds 2^-16 of the column's small values, and at
/// most a few tens of thousands of such rows.
std::size_t countMergedRows(IntakePasses& passes, const PointsInfo& info, std::span<const ColumnSample> samples,
                            Pacer& pacer);

} // namespace lloyd
