#pragma once

#include "app/tables/table_error.h"

#include <map>
#include <string>
#include <vector>

namespace lloyd {

/// The rows that were left out for a missing or infinite value.
struct MissingRows {
    std::size_t count = 0;
    std::size_t first = 0;
    std::map<std::size_t, std::size_t> byColumn; ///< The number of such values in each column that has any.

    /// A warning that counts them. `names` are those of the file's columns.
    std::string describe(const std::vector<std::string>& names) const;
};

/// For a table whose rows were all left out, for the reasons in `notes`.
TableError noRowsError(const std::vector<std::string>& notes);

/// "1 row was" or "2 rows were".
std::string rowsWere(std::size_t count);

} // namespace lloyd
