#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

/// A cell or a name from a table for a label: on one line, and cut short if it is very long.
QString oneLine(std::string_view text);

/// The name of one of `columns` in that form, or "column 3" if it has none.
QString columnTitle(const std::vector<Column>& columns, std::size_t column);

/// The title of a feature's column, and for a category that of its level too: "plan = Basic".
QString featureTitle(const Table& table, std::size_t feature);

/// The same for an axis. On a globe, a place is plotted in metres east, north and up.
QString axisTitle(const Table& table, std::size_t feature);

} // namespace lloyd
