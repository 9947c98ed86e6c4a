#pragma once

#include "compute/data/dataset.h"

#include <string>
#include <vector>

namespace lloyd {

struct TableOptions {
    /// The columns to use, in this order: names, or numbers from 1. Empty means every numeric column.
    std::vector<std::string> columns = {};

    bool operator==(const TableOptions&) const = default;
};

/// The columns of a file that were chosen for use.
struct Table {
    /// Owns its values. A column with no name in the file has its number there, from 1, as its name.
    RowSource source;
    bool hasHeader = false;
    std::vector<std::string> notes = {}; ///< Sentences about what was left out or guessed.
};

} // namespace lloyd
