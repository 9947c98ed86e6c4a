#pragma once

#include <span>

namespace lloyd {

/// A block of rows on its way from the user's units to the engine's columns.
struct Narrowing {
    std::span<const double> cells;  ///< Row-major.
    std::span<const double> shifts; ///< What is taken off each column before it is scaled.
    double scale;
    float* out;         ///< The block's place in the first column.
    std::size_t stride; ///< From one column of `out` to the next.
    double *low, *high; ///< These get each column's range, in the user's units.
};

/// Fills the outputs, and returns whether all cells are finite. A result beyond ±2^99 is clamped.
bool narrowCells(const Narrowing& block);

} // namespace lloyd
