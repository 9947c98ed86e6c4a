#pragma once

#include "app/tables/row_set.h"

namespace lloyd {

RowSet unionOf(const RowSet& first, const RowSet& second);

/// The rows below `rows` that are not in `set`.
RowSet complementOf(const RowSet& set, std::size_t rows);

/// One more than the greatest row of `set`, or 0 if it is empty.
std::size_t endOf(const RowSet& set);

} // namespace lloyd
