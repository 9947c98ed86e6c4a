#pragma once

#include "compute/data/dataset.h"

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

/// Tells the user that so many rows were left out for being all zeros.
std::string zeroRowsNote(std::size_t count);

} // namespace lloyd
