#pragma once

#include "app/formats/text/file_bytes.h"
#include "app/tables/table_preview.h"

namespace lloyd {

/// Throws for an array that its header shows to be damaged, past a limit, or too large for memory.
void checkNpyFits(const FileBytes& file, const TableOptions& options);

/// Reads a whole file's array. The table converts rows from `file` on demand, with no scaling. Throws a `TableError`.
Table readNpy(const std::shared_ptr<const FileBytes>& file, const TableOptions& options);

/// Looks at the first rows alone, so `bytes` may be a large file that is mapped.
TablePreview previewNpy(std::string_view bytes, const TableOptions& options);

} // namespace lloyd
