#pragma once

#include "app/tables/record_reader.h"

#include <optional>

namespace lloyd {

/// Where a table starts among the first records of a file. All before it is titles and comments.
struct TableTop {
    std::size_t first = 0; ///< The index of the header, or of the first row if there is none.
    bool header = false;
    std::string doubt = {};     ///< If the guess about the header may be wrong, the reason for it, as a clause.
    std::size_t subheaders = 0; ///< Further records of the header: see header_lines.h.
};

/// Whether a cell is a number with a typo, such as "1.5x", "1O.2" or "3..2", but not "x1" or "2nd".
bool isMistypedNumber(std::string_view cell);

/// Whether a cell is a unit, such as "cm", "(kg)" or "m/s".
bool isUnit(std::string_view cell);

/// Finds the header or first row. `sample` must not be empty. Without `titles`, the table starts at the first record.
TableTop guessTop(Records sample, bool titles, std::optional<bool> givenHeader);

} // namespace lloyd
