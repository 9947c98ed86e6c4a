#pragma once

#include "app/tables/table.h"

#include <string_view>

namespace lloyd {

/// Parses delimited text on all threads. Throws a `TableError` for the first fault in it. The table does not refer to
/// `text`.
Table readText(std::string_view text, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
