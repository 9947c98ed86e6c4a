#pragma once

#include "app/formats/text/column_guess.h"
#include "app/formats/text/sum_rows.h"

#include <cstdint>

namespace lloyd {

/// The rows of one block that have a certain fault.
struct Faults {
    struct Place {
        std::size_t offset = 0; ///< The record's offset in the text.
        std::size_t row = 0;    ///< The index among the block's input rows.
        std::size_t column = 0;
    };
    static constexpr std::size_t mostPlaces = 5;

    std::size_t count = 0;
    std::vector<Place> places = {}; ///< The first few.

    void add(const Place& place) {
        if (++count <= mostPlaces) places.push_back(place);
    }
};

/// A run of whole records, which one thread parses.
struct TextBlock {
    std::size_t begin = 0, end = 0;
    std::size_t inputRows = 0;
    std::vector<double> values = {}; ///< The used columns, row-major, with NaN where a cell holds no number.
    std::vector<Terms> digest = {};  ///< The result of `digestOf` for `values`.

    Faults strayWords = {}, misshapen = {}, shortRows = {}, emptyRows = {}, comments = {}, lateNumbers = {};
    Faults swallowing = {};              ///< Rows with a quoted cell whose lines would each make a row.
    std::vector<std::size_t> clues = {}; ///< Offsets of records that have what the plan watches for.
};

/// Parses the records that start from `begin` up to `limit`.
TextBlock parseBlock(const TextLayout& layout, const ColumnPlan& plan, std::size_t begin, std::size_t limit);

/// Parses the rows on all threads, reporting progress from 0 to 1. The blocks do not depend on the thread count.
std::vector<TextBlock> parseBlocks(const TextLayout& layout, const ColumnPlan& plan, Pacer& pacer);

} // namespace lloyd
