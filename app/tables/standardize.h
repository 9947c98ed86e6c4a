#pragma once

#include "app/tables/table.h"

namespace lloyd {

/// Each column's mean and deviation, which is 0 for a constant. The result does not depend on the thread count.
Scaling measureSpread(const RowSource& source, Pacer& pacer);

/// Returns a source that applies `scaling` to each row of `source`.
RowSource standardized(RowSource source, const Scaling& scaling);

/// The population deviation of those of `values` that are finite.
double deviationOf(std::span<const double> values);

} // namespace lloyd
