#pragma once

#include "app/tables/dialect_guess.h"
#include "app/tables/table.h"

namespace lloyd {

/// Where the data of a text table starts, and which of its columns are used.
struct TextLayout {
    Punctuation dialect;
    std::size_t dataOffset = 0;
    double bytesPerRow = 1; ///< An estimate.
    bool hasHeader = false;
    std::vector<std::string> names; ///< One for each cell of a row; empty where a column has no name.
    std::vector<std::size_t> used;
    /// Columns left out because they seem to hold no numbers. A number in one of them shows that guess to be wrong.
    std::vector<std::size_t> presumedText;
    std::vector<std::string> notes;
};

/// Works the layout out from the first records. Throws a `TableError` where they make no table.
TextLayout detectLayout(std::string_view text, const TableOptions& options);

} // namespace lloyd
