#pragma once

#include "app/tables/scaling.h"
#include "compute/data/dataset.h"

namespace lloyd {

/// A warning that names each column whose deviation comes from a few far values, such as the 9.97e36 that marks missing
/// data, so that all its ordinary values get about the same z-score. `source` has the values before `scaling`.
std::vector<std::string> swampedColumnNotes(const RowSource& source, const Scaling& scaling, Pacer& pacer);

} // namespace lloyd
