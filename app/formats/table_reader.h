#pragma once

#include "app/tables/table_preview.h"

#include <QString>

namespace lloyd {

/// Reads a table, recognised by its content, and prepares it for clustering. A file that gives no rows to cluster, or
/// is past a limit, throws an `Error` that names the file and the cause.
Table readTable(const QString& path, const TableOptions& options, Pacer& pacer);

/// Reads a table with the caller's own preparation, which gets the raw table and may throw a `TableError`.
Table readTable(const QString& path, const TableOptions& options, Pacer& pacer,
                const std::function<void(Table& raw)>& prepareTable);

/// Like `readTable`, for a file's content, which is copied. An `Error`'s message is a clause that names no file.
Table parseTable(std::string_view bytes, const TableOptions& options, Pacer& pacer);

/// Reads a few megabytes of text or of a plain array, the first rows of Parquet, or a whole sheet. Throws an `Error`
/// only for what no choice of columns or dialect can mend, such as a missing or damaged file.
TablePreview previewTable(const QString& path, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
