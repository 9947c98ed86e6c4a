#pragma once

#include "app/tables/record_reader.h"

namespace lloyd {

/// The offset at which totals, footnotes and blank lines start after the last row of a table of `width` columns, or
/// the size of `text`. `rows` are the table's first, of which at least one is kept.
std::size_t guessFooter(std::string_view text, char delimiter, std::size_t width, Records rows);

} // namespace lloyd
