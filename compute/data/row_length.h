#pragma once

#include "compute/core/portable.h"

#include <cmath>

namespace lloyd {

/// A row's length, kept as a quotient so that it cannot overflow.
struct RowLength {
    double scaled = 0; ///< The length times `scale`.
    double scale = 1;  ///< A power of two that keeps the squares in range, and changes no digit.

    /// Measures the row whose values `at(column)` gives.
    template <typename At>
    LLOYD_PORTABLE static RowLength of(std::size_t columns, At at) {
        double largest = 0;
        for (std::size_t j = 0; j < columns; ++j)
            if (const double size = fabs(at(j)); size > largest) largest = size;
        if (largest == 0 || largest == INFINITY) return {largest, 1};
        const int exponent = ilogb(largest);
        const double scale = ldexp(1.0, exponent < -1000 ? 1000 : -exponent);
        double squares = 0;
        for (std::size_t j = 0; j < columns; ++j) {
            const double value = at(j) * scale;
            squares += value * value;
        }
        return {sqrt(squares), scale};
    }

    /// False for a row of zeros, and for one that is not finite.
    LLOYD_PORTABLE bool hasDirection() const { return scaled > 0 && scaled < INFINITY; }

    /// What a value becomes when its row, which must have a direction, is brought to length 1.
    LLOYD_PORTABLE double unit(double value) const { return value * scale / scaled; }
};

} // namespace lloyd
