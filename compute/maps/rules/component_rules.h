#pragma once

#include "compute/data/points_view.h"

// This file fixes the order of each sum that principal components need, so that both backends give the same bits.
//
// A sum over all rows is made stretch by stretch. Row i of a stretch goes to strand i mod `strands`. The upper half of
// the strands is then added to the lower until one is left, as a warp does it, and the host adds the stretches in
// order.

namespace lloyd::components {

constexpr int mostComponents = 3;

constexpr std::size_t strands = 32;
constexpr std::size_t sumStretchRows = 4096, spreadStretchRows = 256;

/// A value of the sample whose covariance is taken.
LLOYD_PORTABLE inline float centered(const PointsView& points, std::size_t row, int column, double mean) {
    return static_cast<float>((points.at(row, column) - mean) * sqrt(static_cast<double>(points.weight(row))));
}

/// In a product of the covariance with a vector, a row's score is summed in this many lanes, column j in lane j mod 8.
/// The columns that are left over come first in the total, and then the lanes in order.
constexpr std::size_t scoreLanes = 8;

/// The rows times their scores are then summed in order within parts of this many rows, and the parts in order.
LLOYD_PORTABLE constexpr std::size_t rowsPerPart(std::size_t columns) {
    return (std::size_t{1} << 18) / columns;
}

/// One column's entry in the mean and in each direction. A row's score sums (value - mean) x entry in column order.
struct Axes {
    double mean = 0;
    double directions[mostComponents] = {};
};

/// The weighted sum of squares and the range of the scores along one direction, in the engine's units.
struct Spread {
    double squares = 0;
    double low = INFINITY, high = -INFINITY;

    LLOYD_PORTABLE void add(const Spread& other) {
        squares += other.squares;
        low = other.low < low ? other.low : low;
        high = other.high > high ? other.high : high;
    }

    LLOYD_PORTABLE void addScore(double score, std::uint32_t weight) { add({score * score * weight, score, score}); }
};

} // namespace lloyd::components
