#pragma once

#include "app/tables/table.h"

namespace lloyd {

/// Returns a warning that names each column whose deviation comes from a few outliers, so that all its ordinary values
/// get about the same z-score. `table.source` must hold the unscaled features.
std::vector<std::string> swampedColumnNotes(const Table& table, Pacer& pacer);

} // namespace lloyd
