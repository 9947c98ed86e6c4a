#pragma once

#include "app/formats/text/text_layout.h"

namespace lloyd {

inline constexpr std::size_t columnsPerPoll = 1024;

/// What the columns of a text table hold, and how each is to be read.
struct ColumnPlan {
    /// What to look out for in the rows beyond the sample.
    enum class Watch : char {
        Nothing,
        Marks,    ///< The column is used, and no number has yet shown which mark is the decimal one.
        Anything, ///< The column was empty in the sample.
        Numbers,  ///< The column was left out for holding only words.
    };

    std::vector<Column> columns;
    std::vector<std::size_t> used;
    char decimal = '.';
    std::vector<char> decimals; ///< Each column's decimal mark.
    std::vector<Watch> watches; ///< For each column.
    std::vector<std::string> notes;
};

/// Plans the columns from `layout.sample`. For a bad choice of columns it throws a `TableError`, and leaves what it
/// found in `plan`.
void planColumns(const TextLayout& layout, const TableOptions& options, ColumnPlan& plan, Pacer& pacer);

} // namespace lloyd
