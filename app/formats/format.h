#pragma once

#include "app/formats/input.h"
#include "app/io/output_file.h"
#include "app/tables/table_preview.h"
#include "compute/core/labels.h"

namespace lloyd {

/// A table's own rows, each with its cluster, and where they go.
struct LabelledRows {
    const Table& table;
    const Labels& labels;  ///< One for each clustered row.
    QString input, output; ///< The paths of the table's file and of the new one.
};

/// A kind of file that holds a table. The readers give a raw table, and throw a `TableError`.
struct Format {
    QString name;         ///< For a file dialog.
    QStringList suffixes; ///< The usual one first. They are for dialogs: a file is known by its content.

    /// Asks the first bytes, and a ZIP archive's list of files.
    bool (*recognises)(Input& input, Pacer& pacer) = nullptr;
    Table (*read)(Input& input, const TableOptions& options, Pacer& pacer) = nullptr;
    TablePreview (*preview)(Input& input, const TableOptions& options, Pacer& pacer) = nullptr;

    /// The suffixes that `write` answers to; none if it only reads.
    QStringList writtenSuffixes = {};
    /// A clause on why the table's rows cannot be written in this format, or an empty one. It may be null.
    std::string (*refusal)(const Table& table) = nullptr;
    /// Leaves `file` for the caller to commit, and returns sentences that the user should see.
    std::vector<std::string> (*write)(OutputFile& file, const LabelledRows& rows, Pacer& pacer) = nullptr;
};

Format arrayFormat();
Format delimitedFormat();
Format odsFormat();
Format packedFormat();
Format parquetFormat();
Format xlsxFormat();

/// A `Table` or a `TablePreview`, for a format that holds another and does the same for both.
template <typename Result>
Result readAs(const Format& format, Input& input, const TableOptions& options, Pacer& pacer) {
    if constexpr (std::same_as<Result, TablePreview>)
        return format.preview(input, options, pacer);
    else
        return format.read(input, options, pacer);
}

/// For work whose progress, from 0 to 1, is that of `whole` from `from` to `to`.
inline Pacer partOf(Pacer& whole, double from, double to) {
    return Pacer([&whole, from, to](const Progress& progress) {
        whole.report(Phase::Preparation, from + progress.fraction * (to - from));
        return true;
    });
}

} // namespace lloyd
