#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

/// Reads delimited text or a NumPy array, recognised by its content. A row that lacks a finite number in a used column
/// is left out, with a note. A file that gives no rows to cluster, or is past a limit, throws an `Error` that names
/// the file and the cause.
Table readTable(const QString& path, const TableOptions& options, Pacer& pacer);

/// The same for a file's content, which is copied. The `Error` is a clause that names no file.
Table parseTable(std::string_view bytes, const TableOptions& options, Pacer& pacer);

/// What `readTable` would make of a file, to judge by its start.
struct TablePreview {
    static constexpr std::size_t mostRows = 100;

    bool isArray = false;
    Dialect dialect; ///< The options that were given, and guesses for the rest.
    std::vector<Column> columns;
    std::vector<std::size_t> used;              ///< Those of `options.columns`, or else the ones used by default.
    std::vector<std::vector<std::string>> rows; ///< The first rows, with a cell for each column.
    std::vector<double> deviations;             ///< Of each column's numbers in the first rows; 0 if it has none.
    std::vector<std::string> notes;
    /// A sentence on why the file cannot be read with these options, or empty. The rest is filled as far as it can be.
    std::string problem;

    /// Of each column; empty for one that has none.
    std::vector<std::string> names() const;

    /// Whether the scales of these columns differ so widely that the widest would decide the clusters.
    bool suggestsStandardize(const std::vector<std::size_t>& chosen) const;
};

/// Reads a few megabytes at most. Throws an `Error` only for what no option can mend, such as a missing file, a
/// workbook or a damaged array.
TablePreview previewTable(const QString& path, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
