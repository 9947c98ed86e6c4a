#pragma once

#include "app/formats/text/header_guess.h"

// Headers of several lines: units, types, questions or years below the names.

namespace lloyd {

/// The index of the header's first line, where `found` is one of its lines.
std::size_t firstHeaderLine(Records sample, std::size_t found, char delimiter);

/// How many of the records after the first belong to its header.
std::size_t guessSubheaders(Records table);

/// Completes empty or repeated names with the cells below them, so that "sales" over "2019" becomes "sales 2019".
void completeNames(std::vector<std::string>& names, std::span<const std::vector<std::string>> subheaders);

} // namespace lloyd
