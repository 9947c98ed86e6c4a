#pragma once

#include "app/tables/table.h"

namespace lloyd {

/// What `readTable` would make of a file, to judge by its start. It has neither `cells` nor values, and its `dialect`
/// has the options that were given and guesses for the rest.
struct TablePreview : Table {
    static constexpr std::size_t mostRows = 100;

    /// How much of the layout the format leaves to be guessed, and so to be overridden by options.
    enum class Guesses { Nothing, Header, Dialect };
    Guesses guesses = Guesses::Nothing;

    bool whole = false;                               ///< Whether the preview covers the whole file.
    std::vector<std::vector<std::string>> rows;       ///< The first rows, with a cell for each column.
    std::vector<std::vector<std::size_t>> histograms; ///< For each column: see `ColumnSurvey::histogram`.
    /// A sentence on why the file cannot be read with these options, or empty. The rest is filled as far as it can be.
    std::string problem;
};

} // namespace lloyd
