#pragma once

#include "app/formats/text/file_bytes.h"
#include "app/formats/text/text_layout.h"
#include "app/tables/table_preview.h"

namespace lloyd {

/// Throws for a table that, to judge by the start that has been read, is past a limit or will not fit in memory.
void checkTextFits(const FileBytes& file, const TableOptions& options, Pacer& pacer);

/// Parses a whole file on all threads, reporting progress from 0 to 1. Applies no scaling. Throws a `TableError`.
Table readText(std::shared_ptr<const FileBytes> file, const TableOptions& options, Pacer& pacer);

/// Like the overload above, with a layout that the caller has already detected.
Table readText(std::shared_ptr<const FileBytes> file, TextLayout layout, const TableOptions& options, Pacer& pacer);

TablePreview previewText(const FileBytes& file, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
