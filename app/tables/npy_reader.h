#pragma once

#include "app/tables/table.h"

#include <string_view>

namespace lloyd {

/// Reads a NumPy array of one or two dimensions. Nothing is copied: the table converts rows from `bytes` on demand,
/// and keeps `owner` to keep those alive. Throws a `TableError`.
Table readNpy(std::string_view bytes, std::shared_ptr<const void> owner, const TableOptions& options);

} // namespace lloyd
