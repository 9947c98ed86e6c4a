#pragma once

#include "app/formats/input.h"
#include "app/io/output_file.h"
#include "app/tables/labelled_rows.h"
#include "app/tables/table_preview.h"

namespace lloyd {

/// A kind of file that holds a table. The readers give a raw table, and throw a `TableError`.
struct Format {
    QString name;         ///< For a file dialog.
    QStringList suffixes; ///< For dialogs, with the usual one first. A file is recognised by its content.

    /// Whether the input has this format, judged by its first bytes or by a ZIP archive's list of files.
    bool (*recognises)(Input& input, Pacer& pacer) = nullptr;
    Table (*read)(Input& input, const TableOptions& options, Pacer& pacer) = nullptr;
    TablePreview (*preview)(Input& input, const TableOptions& options, Pacer& pacer) = nullptr;

    /// The output suffixes that select `write`; empty for a format that is only read.
    QStringList writtenSuffixes = {};
    /// Returns a clause on why the table's rows, or a `selection` of them, cannot be written in this format; or else an
    /// empty string. It may be null.
    std::string (*refusal)(const Table& table, const RowSet& selection) = nullptr;
    /// Leaves `file` for the caller to commit, and returns sentences that the user should see.
    std::vector<std::string> (*write)(OutputFile& file, const LabelledRows& rows, Pacer& pacer) = nullptr;
};

Format arrayFormat();
Format delimitedFormat();
Format odsFormat();
Format packedFormat();
Format parquetFormat();
Format xlsxFormat();

/// Calls `format.read` or `format.preview` according to `Result`, so that a container format needs one code path.
template <typename Result>
Result readAs(const Format& format, Input& input, const TableOptions& options, Pacer& pacer) {
    if constexpr (std::same_as<Result, TablePreview>)
        return format.preview(input, options, pacer);
    else
        return format.read(input, options, pacer);
}

} // namespace lloyd
