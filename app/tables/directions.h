#pragma once

#include "app/tables/table.h"

namespace lloyd {

// These make a table ready for `unitRows`, so that it can be clustered by the directions of its rows.

/// `options` without the z-scores and logarithms that were not asked for, since those change the angles.
TableOptions keepingAngles(TableOptions options);

/// Leaves out more rows of a prepared table. `rows` are clustered rows, in ascending order.
void leaveOutRows(Table& table, std::vector<std::size_t> rows, Pacer& pacer);

/// Leaves out the rows of zeros, with a note. Throws an `Error` if there are no others.
void leaveOutZeroRows(Table& table, Pacer& pacer);

} // namespace lloyd
