#pragma once

#include "compute/data/intake.h"

// Chooses the numbers that fit a table into float32 coordinates and integer sums.

namespace lloyd {

/// Data is scaled to lie below 2^36, so that even a weighted sum of squared distances fits a float32.
constexpr int largestDataExponent = 36;

/// A starting centroid, or a row given to `predict`, may lie this far out before one squared distance could overflow.
constexpr double farthestValue = 0x1p55;

/// What a sample of rows shows of one column, in the user's units.
struct ColumnSample {
    double shift = 0;   ///< The median, or the shift that the source prescribes.
    double typical = 0; ///< The median distance from `shift`, among values that differ from it; 0 if none does.
    double small = 0;   ///< The first decile of those distances: sums must keep all the digits of values this small.
    bool thin = false;  ///< The sample had too few values other than `shift` to represent the whole column.
};

/// Reads every row of a small source, and a fixed random sample of a few thousand rows of a large one.
std::vector<ColumnSample> sampleColumns(const RowSource& source, IntakePasses& passes, Pacer& pacer);

/// Returns the exponent that scales typical values to about 1, unless the `largest` distance from a shift forbids it.
int chooseExponent(std::span<const ColumnSample> samples, double largest);

/// Sets each thin sample's `small`, and its `typical` if that is 0, to the least nonzero magnitude in its column.
void completeThinSamples(std::span<ColumnSample> samples, IntakePasses& passes, int exponent, Pacer& pacer);

/// Sets `formats` and `words` from the rest of `info`. Returns the columns whose range is too wide for the engine to
/// keep the digits of ordinary values.
std::vector<std::size_t> chooseFormats(PointsInfo& info, std::span<const ColumnSample> samples);

/// The greatest distance of a column's values from its shift, in the user's units.
double reachOf(const PointsInfo& info, std::size_t column);

} // namespace lloyd
