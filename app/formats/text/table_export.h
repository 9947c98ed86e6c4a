#pragma once

#include "app/tables/table.h"
#include "app/tables/table_writer.h"

// The exports of a clustered table. Each function leaves `file` for the caller to commit, and returns sentences that
// the user should see. Text is kept from becoming a formula: see `guardFormula`.

namespace lloyd {

/// Returns the delimiter for exporting `table`, read from `input`, to `output`: the table's own, unless the output's
/// suffix implies another. A .csv may keep semicolons, or whatever delimiter an input called .csv had.
char rowsDelimiter(const QString& output, const QString& input, const Table& table);

/// Returns the names of the new columns: "cluster", and that of the partition's strengths if it has any. One that the
/// table has already becomes "cluster_2" and so on.
std::vector<std::string> addedColumnNames(const Table& table, const Partition& partition);

/// Returns a note if the new column is not called "cluster".
std::vector<std::string> clusterColumnNotes(const Table& table);

/// Writes the table's own rows, in order and in their own dialect, each with its cluster added, or -1 if it was left
/// out. Titles, totals, comments and footnotes stay; blank lines do not. A header gets the `addedColumnNames`. An array
/// becomes CSV with no header.
///
/// `partition` has a label for each clustered row. It needs `table.cells`, but not the table's values. A `delimiter`
/// takes the place of the table's own.
std::vector<std::string> exportRows(OutputFile& file, const Table& table, const Partition& partition, Pacer& pacer,
                                    std::optional<char> delimiter = {});

/// Writes centroids in the file's own units, under its column names if it has any, so that `readStart` reads them.
/// `centroids` is row-major and in the units of `table.source`, which are z-scores if it was standardized.
std::vector<std::string> exportCentroids(OutputFile& file, TableFormat format, const Table& table,
                                         std::span<const double> centroids, Pacer& pacer);

} // namespace lloyd
