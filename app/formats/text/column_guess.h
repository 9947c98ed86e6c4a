#pragma once

#include "app/formats/text/text_layout.h"

namespace lloyd {

inline constexpr std::size_t columnsPerPoll = 1024;

/// What the columns of a text table hold, and how each is to be read.
struct ColumnPlan {
    /// What to look out for in the rows beyond the sample.
    enum class Watch : char {
        Nothing,
        Marks,    ///< It is used, and no number has yet shown which mark is the decimal one.
        Anything, ///< It was empty.
        Numbers,  ///< It was left out for holding only words.
    };

    std::vector<Column> columns;
    std::vector<std::size_t> used;
    char decimal = '.';
    std::vector<char> decimals; ///< Of each column.
    std::vector<Watch> watches; ///< For each column.
    std::vector<std::string> notes;
};

/// Judges by `layout.sample`. Throws a `TableError` for a bad choice of columns, and leaves what it found in `plan`.
void planColumns(const TextLayout& layout, const TableOptions& options, ColumnPlan& plan, Pacer& pacer);

} // namespace lloyd
