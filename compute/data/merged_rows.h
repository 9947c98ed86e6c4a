#pragma once

#include "compute/data/dataset.h"

namespace lloyd {

/// How many of the distinct rows of `source` became the same as another in `narrowed`. Of a large table it examines
/// some tens of thousands of rows, in runs spread evenly, so the count is then a lower bound.
std::size_t countMergedRows(const RowSource& source, const PointsView& narrowed);

} // namespace lloyd
