#pragma once

#include "app/tables/record_reader.h"

// Amounts in a currency whose sign `numberIn` does not know, such as Ft or Rp. Many of those are words too, so a sign
// counts only in a column where most cells have it.

namespace lloyd {

/// The sign or code of the column's currency, or an empty string.
std::string guessCurrency(Records rows, std::size_t column);

/// Returns the delimiter that separates such amounts, if the first lines have any. `guessDelimiter` would not count
/// them as numbers.
std::optional<char> delimiterOfAmounts(std::string_view text);

/// Like `numberIn`, for a cell that may have the sign `currency`.
double amountIn(std::string_view text, char decimal, std::string_view currency);

} // namespace lloyd
