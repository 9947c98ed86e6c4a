#pragma once

#include "compute/data/points_view.h"

namespace lloyd {

/// The moments of one block of one column. Row r goes to lane r mod `count`, so that no addition waits for the one
/// before. Blocks and lanes are the same for any thread count, instruction set or GPU, and so are the bits.
struct MomentLanes {
    static constexpr std::size_t count = 8, blockRows = 512 * rowAlignment;

    double sums[count] = {};
    double high[count] = {}, low[count] = {}; ///< The sums of squares, as in `DoubleDouble`.
};

/// Adds a term to one lane. `squareLow` is what rounding took from `square`.
LLOYD_PORTABLE inline void addTermToLane(double& sum, double& high, double& low, double value, double square,
                                         double squareLow) {
    const double rounded = high + square, fromSquare = rounded - high;
    sum += value;
    low += ((high - (rounded - fromSquare)) + (square - fromSquare)) + squareLow;
    high = rounded;
}

/// These add a float32 value, whose square is exact in a double.
LLOYD_PORTABLE inline void addToLane(double& sum, double& high, double& low, double value) {
    addTermToLane(sum, high, low, value, value * value, 0);
}

LLOYD_PORTABLE inline void addToLane(double& sum, double& high, double& low, double value, double weight) {
    const double square = value * value;
    addTermToLane(sum, high, low, value * weight, square * weight, fma(square, weight, -(square * weight)));
}

} // namespace lloyd
