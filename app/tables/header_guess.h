#pragma once

#include "app/tables/record_reader.h"

#include <optional>

namespace lloyd {

/// Where a table starts among the first records of a file. All before it is titles and comments.
struct TableTop {
    std::size_t first = 0; ///< The index of the header, or of the first row if there is none.
    bool header = false;
    std::string doubt = {}; ///< If the guess about the header may be wrong, the reason for it, as a clause.
};

/// `sample` must not be empty. With `titles` false, the table starts at the first record.
TableTop guessTop(Records sample, bool titles, std::optional<bool> givenHeader);

} // namespace lloyd
