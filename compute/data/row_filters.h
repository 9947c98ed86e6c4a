#pragma once

#include "compute/data/dataset.h"

#include <algorithm>

namespace lloyd {

/// `source` without the rows in `leftOut`, which ascend, and without their weights.
RowSource withoutRows(RowSource source, std::vector<std::size_t> leftOut);

/// `source` with each row divided by its length, in double, and with no shift or scale on the way into a `Dataset`.
/// The engine's units are then the user's. A row of zeros, or one that is not finite, stays as it is.
RowSource unitRows(RowSource source);

/// Scales one row as `unitRows` does, whatever its magnitude. Returns its length, which may overflow.
double scaleToUnit(std::span<double> row);

/// The rows that are all zeros, and so have no direction, in ascending order. It returns none if any value is not
/// finite, so that a `Dataset` reports that value under its own row number.
std::vector<std::size_t> zeroRowsOf(const RowSource& source, Pacer& pacer);

/// Takes `width` values for each row that was kept, and puts in `gap`s for the rows that were left out, which ascend.
template <typename T>
std::vector<T> withGaps(std::vector<T> values, std::span<const std::size_t> leftOut, T gap, std::size_t width = 1) {
    if (leftOut.empty()) return values;
    std::vector<T> all(values.size() + leftOut.size() * width, gap);
    for (std::size_t row = 0, gaps = 0; row < all.size() / width; ++row) {
        if (gaps < leftOut.size() && leftOut[gaps] == row)
            ++gaps;
        else
            std::copy_n(&values[(row - gaps) * width], width, &all[row * width]);
    }
    return all;
}

/// Tells the user that so many rows were left out for being all zeros.
std::string zeroRowsNote(std::size_t count);

} // namespace lloyd
