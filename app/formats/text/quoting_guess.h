#pragma once

#include "app/tables/dialect.h"

// Each guess judges the text from `offset` on, and needs the dialect's delimiter.

namespace lloyd {

/// Whether a carriage return with no line feed after it ends a line.
bool guessLoneReturns(std::string_view text, std::size_t offset, Dialect dialect);

/// Returns RFC 4180's quoting, unless another style gives more rows the same number of cells.
Quoting guessQuoting(std::string_view text, std::size_t offset, Dialect dialect);

} // namespace lloyd
