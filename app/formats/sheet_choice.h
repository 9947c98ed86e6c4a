#pragma once

#include "app/tables/table.h"

// A file may hold several tables: the sheets of a workbook, or the files of a ZIP archive.

namespace lloyd {

/// Returns the index of the sheet that `options` gives by name or by its number from 1; nothing if it gives none.
/// Throws a `TableError` that lists `names` if there is no such sheet.
std::optional<std::size_t> chosenSheet(const std::vector<std::string>& names, const TableOptions& options);

/// Records the choice in `table`, with a note that names the others if the user made none. `noun` is "sheet" or "file".
void noteSheet(Table& table, const std::vector<std::string>& names, std::size_t chosen, const TableOptions& options,
               std::string_view noun);

} // namespace lloyd
