#pragma once

#include "app/tables/table.h"

namespace lloyd {

/// The gaps among the cells of the clustered columns.
struct GapCounts {
    std::vector<std::size_t> filled = {};  ///< For each coding, the gaps in rows that are clustered.
    std::vector<std::size_t> leftOut = {}; ///< For each coding, the gaps in rows that are left out.
};

/// Turns a raw table into the unscaled features of `table.preparation`: it leaves out rows with too many gaps, and
/// fills the gaps of the others. `values` comes from `columnValues`. Pass `complete` if they are known to have no gaps,
/// which saves a pass.
GapCounts encodeRows(Table& table, RowSource values, bool complete, Pacer& pacer);

} // namespace lloyd
