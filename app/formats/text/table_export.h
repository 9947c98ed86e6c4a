#pragma once

#include "app/tables/labelled_rows.h"
#include "app/tables/table_writer.h"

// The exports of a clustered table. Each function leaves `file` for the caller to commit, and returns sentences that
// the user should see. Text is kept from becoming a formula: see `guardFormula`.

namespace lloyd {

/// Returns the delimiter for exporting `table`, read from `input`, to `output`: the table's own, unless the output's
/// suffix implies another. A .csv may keep semicolons, or whatever delimiter an input called .csv had.
char rowsDelimiter(const QString& output, const QString& input, const Table& table);

/// Writes the table's own rows, in order and in their own dialect, each with its cluster added, or -1 if it was left
/// out. Titles, totals, comments and footnotes stay; blank lines do not. An array
/// becomes CSV with no header.
///
/// It needs `table.cells`, but not the table's values. A `delimiter` takes the place of the table's own.
std::vector<std::string> exportRows(OutputFile& file, const LabelledRows& rows, Pacer& pacer,
                                    std::optional<char> delimiter = {});

/// Writes centroids in the file's own units, under its column names if it has any, so that `readStart` reads them.
/// `centroids` is row-major and in the units of `table.source`, which are z-scores if it was standardized.
/// Text with a header gets a last column of `names`, if there are any.
std::vector<std::string> exportCentroids(OutputFile& file, TableFormat format, const Table& table,
                                         std::span<const double> centroids, Pacer& pacer,
                                         const std::vector<std::string>& names = {});

} // namespace lloyd
