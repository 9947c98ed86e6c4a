#pragma once

#include "app/formats/format.h"

// The formats of tables. Whatever lists them, such as a dialog's filter or a message, takes them from here.

namespace lloyd {

/// Returns the formats in the order in which they are tried. Delimited text is last, and accepts any file.
const std::vector<Format>& tableFormats();

/// Returns the input's format. For a known kind of file that no format reads, it throws a `TableError` with advice.
const Format& formatOf(Input& input, Pacer& pacer);

/// Whether a file with these first bytes is in a format other than text, or is a table that `formatOf` refuses.
bool startsLikeATable(std::string_view start);

/// Returns the patterns for a file dialog: "*.csv *.tsv ...".
QString tableFilePatterns();

/// Returns the suffixes of the formats that rows can be written in, the usual one first.
QStringList rowsSuffixes();

/// Throws an `Error` if the format that `output` is named for cannot hold the table's rows. Ask before long work.
void checkRowsFit(const QString& output, const Table& table, const RowSet& selection = {});

/// Writes the rows in the format of the output's suffix, or else as delimited text. It needs `table.cells`, but not the
/// table's values. It leaves `file` for the caller to commit, and returns sentences that the user should see.
std::vector<std::string> writeRows(OutputFile& file, const LabelledRows& rows, Pacer& pacer);

} // namespace lloyd
