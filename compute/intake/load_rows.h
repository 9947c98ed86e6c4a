#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

struct LoadedRows {
    std::unique_ptr<Points> points;      ///< Null if every row is among `zeros`.
    std::vector<std::string> notes = {}; ///< As `Dataset::notes`.
    std::vector<std::size_t> zeros = {}; ///< The rows that were left out for having no direction, in ascending order.
};

/// Gives what loading a `Dataset` of `source` would, for a caller that needs no copy on the host. For a large table
/// that fits on a GPU none is made: each chunk is narrowed into a pinned buffer while those before it are being
/// uploaded.
LoadedRows loadRows(Backend& backend, const RowSource& source, Pacer& pacer);

} // namespace lloyd
