#pragma once

#include "app/tables/table.h"

// These functions sort a table's input rows. Gaps come last in both directions, and equal rows keep the file's order.

namespace lloyd {

using RowNumbers = std::vector<std::uint32_t>;

/// Sorts the rows below `rows` by `valueOf`, which returns NaN for a gap. Many threads call it at once.
RowNumbers rowsByValue(std::size_t rows, const std::function<double(std::size_t row)>& valueOf, bool descending,
                       Pacer& pacer);

/// Sorts numbers and dates by value. Text is sorted without regard to case or accents, with "A2" before "A10".
RowNumbers rowsByColumn(const Table& table, std::size_t column, bool descending, Pacer& pacer);

} // namespace lloyd
