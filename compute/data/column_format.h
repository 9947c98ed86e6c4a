#pragma once

#include "compute/core/portable.h"

#include <cmath>
#include <cstdint>

namespace lloyd {

/// How one column's values become the integers that cluster sums are made of. Integer sums do not depend on the order
/// of their terms, and can be updated for just the points that moved. Both quanta are powers of two.
///
/// Where one word is enough, a value is `coarse` quanta. Where the column's range needs two, it is `coarse` whole
/// quanta and a remainder of `fine` ones.
struct ColumnFormat {
    double coarseQuantum = 1;
    double fineQuantum = 1;
    double perCoarse = 1; ///< 1 / coarseQuantum.
    double perFine = 1;
    double shift = 0; ///< What was taken off the user's values, in the engine's scale.

    LLOYD_PORTABLE std::int64_t coarse(float value) const { return llrint(value * perCoarse); }

    LLOYD_PORTABLE std::int64_t fine(float value) const {
        const double remainder = value - rint(value * perCoarse) * coarseQuantum;
        return llrint(remainder * perFine);
    }

    LLOYD_PORTABLE double sum(std::int64_t coarseSum, std::int64_t fineSum) const {
        return static_cast<double>(coarseSum) * coarseQuantum + static_cast<double>(fineSum) * fineQuantum;
    }

    /// The centroid's coordinate. It is rounded so that it survives the trip to the user's units and back.
    LLOYD_PORTABLE float mean(std::int64_t coarseSum, std::int64_t fineSum, std::int64_t weight) const {
        const auto narrowed = static_cast<float>(sum(coarseSum, fineSum) / static_cast<double>(weight));
        return static_cast<float>((shift + narrowed) - shift);
    }
};

} // namespace lloyd
