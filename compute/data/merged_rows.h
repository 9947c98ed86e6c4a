#pragma once

#include "compute/data/scales.h"

namespace lloyd {

/// How many of the distinct rows of `source` became the same as another in `narrowed`, at least.
///
/// It looks where that can matter: at rows with a value so far out that it is rounded by more than 2^-16 of the
/// column's small values, and at no more than some tens of thousands of those.
std::size_t countMergedRows(const RowSource& source, const PointsInfo& info, const PointsView& narrowed,
                            std::span<const ColumnSample> samples, Pacer& pacer);

} // namespace lloyd
