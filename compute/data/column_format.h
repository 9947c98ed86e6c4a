#pragma once

#include "compute/core/portable.h"

#include <cmath>
#include <cstdint>

namespace lloyd {

/// The fixed-point format in which one column's values enter the cluster sums. Integer sums do not depend on the order
/// of their terms, and can be updated for just the points that moved. Both quanta are powers of two.
///
/// With one-word sums, a value is `coarse` times the coarse quantum. Where the column's range needs two words, the
/// remainder is `fine` times the fine quantum.
struct ColumnFormat {
    double coarseQuantum = 1;
    double fineQuantum = 1;
    double perCoarse = 1; ///< 1 / coarseQuantum.
    double perFine = 1;
    double shift = 0; ///< The offset that was subtracted from the user's values, in the engine's scale.

    LLOYD_PORTABLE std::int64_t coarse(float value) const { return llrint(value * perCoarse); }

    LLOYD_PORTABLE std::int64_t fine(float value) const {
        const double remainder = value - rint(value * perCoarse) * coarseQuantum;
        return llrint(remainder * perFine);
    }

    LLOYD_PORTABLE double sum(std::int64_t coarseSum, std::int64_t fineSum) const {
        return static_cast<double>(coarseSum) * coarseQuantum + static_cast<double>(fineSum) * fineQuantum;
    }

    /// Returns a centroid's coordinate, rounded so that converting it to user units and back gives the same bits.
    LLOYD_PORTABLE float mean(std::int64_t coarseSum, std::int64_t fineSum, std::int64_t weight) const {
        const auto narrowed = static_cast<float>(sum(coarseSum, fineSum) / static_cast<double>(weight));
        return static_cast<float>((shift + narrowed) - shift);
    }
};

} // namespace lloyd
