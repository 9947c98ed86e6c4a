#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

/// Returns a cell or a column name as a label: on one line, and cut short if it is very long.
QString oneLine(std::string_view text);

/// Returns a column's name as `oneLine` gives it, or "column 3" if it has none.
QString columnTitle(const std::vector<Column>& columns, std::size_t column);

/// The title of a feature's column, and for a category that of its level too: "plan = Basic".
QString featureTitle(const Table& table, std::size_t feature);

/// Like `featureTitle`, for an axis. On a globe, a place is plotted in metres east, north and up.
QString axisTitle(const Table& table, std::size_t feature);

/// The indices of `texts` in the order that people expect: numbers by value, then words in any case, then empty ones.
std::vector<std::size_t> naturalOrder(std::span<const std::string> texts);

} // namespace lloyd
