#pragma once

#include "app/tables/record_reader.h"

namespace lloyd {

/// Whether a cell is a word such as "Total".
bool namesTotal(std::string_view cell);

/// What counts as footer. Each value includes those before it.
enum class FooterTakes {
    Notes,    ///< Footnotes, comments and blank lines.
    Averages, ///< Rows labelled "Mean" or the like.
    Totals,   ///< Rows labelled "Total" or the like, whatever their numbers.
};

/// The offset at which the footer starts after the last row of a table
/// of `width` columns, or the size of `text`. `rows` are the table's first, of which at least one is kept.
std::size_t guessFooter(std::string_view text, const Dialect& dialect, std::size_t width, Records rows,
                        FooterTakes takes);

} // namespace lloyd
