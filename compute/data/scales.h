#pragma once

#include "compute/data/dataset.h"

// Chooses the numbers that fit a table into float32 coordinates and integer sums.

namespace lloyd {

/// Data is scaled to lie below 2^36, so that even a weighted sum of squared distances fits a float32.
constexpr int largestDataExponent = 36;

/// A starting centroid, or a row given to `predict`, may lie this far out before one squared distance could overflow.
constexpr double farthestValue = 0x1p55;

/// What a sample of rows shows of one column, in the user's units.
struct ColumnSample {
    double shift = 0;   ///< The median, or what the source asks for in its place.
    double typical = 0; ///< The median distance from `shift`, among values that differ from it; 0 if none does.
    double small = 0;   ///< The first decile of those distances: sums must keep all the digits of values this small.
    bool thin = false;  ///< The sample met too few such values to speak for the rows that it left out.
};

/// Looks at every row of a small source, and at a fixed scatter of a few thousand in a large one.
std::vector<ColumnSample> sampleColumns(const RowSource& source, Pacer& pacer);

/// The power of two that brings typical values near 1, or as near as the `largest` distance from a shift allows.
int chooseExponent(std::span<const ColumnSample> samples, double largest);

/// Gives each thin sample the least distance in its whole column as its `small`, and as its `typical` if it has none.
void completeThinSamples(std::span<ColumnSample> samples, const PointsView& narrowed, int exponent, Pacer& pacer);

/// Sets `formats` and `words` from the rest of `info`. Returns the columns whose range is too wide for the engine to
/// keep the digits of ordinary values.
std::vector<std::size_t> chooseFormats(PointsInfo& info, std::span<const ColumnSample> samples);

/// The greatest distance of a column's values from its shift, in the user's units.
double reachOf(const PointsInfo& info, std::size_t column);

} // namespace lloyd
