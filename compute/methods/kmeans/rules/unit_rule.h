#pragma once

#include "compute/core/portable.h"

#include <cmath>

namespace lloyd {

/// How spherical k-means makes a centroid into a unit vector, after each update. Both backends sum the squares in the
/// same order: `lanes` partial sums of every `lanes`-th column, and then those from the first to the last.
class UnitRule {
public:
    static constexpr int lanes = 32;

    /// One of the partial sums, for the centroid whose coordinates `coordinate(column)` gives. The square of a float32
    /// is exact in double, so it does not matter whether a compiler fuses the operations.
    template <typename Coordinate>
    LLOYD_PORTABLE static double squaresOfLane(int lane, int columns, Coordinate coordinate) {
        double sum = 0;
        for (int j = lane; j < columns; j += lanes) {
            const double value = coordinate(j);
            sum += value * value;
        }
        return sum;
    }

    /// A vector that is as near to length 1 as float32 allows is left as it is. So the rule can be applied twice, a
    /// saved centroid gives the same bits as a start, and a cluster of equal rows has an inertia of exactly 0.
    LLOYD_PORTABLE explicit UnitRule(double squares)
        : m_cancelled(squares < 0x1p-40),
          m_length(m_cancelled || fabs(squares - 1) < 0x1p-22 ? 1 : sqrt(squares)),
          m_factor(1 / m_length) {}

    LLOYD_PORTABLE double length() const { return m_length; }

    /// Where a cluster's rows cancel, every direction has the same sum of cosines, and it takes the first axis.
    LLOYD_PORTABLE float apply(float value, int column) const {
        if (m_cancelled) return column == 0 ? 1.0F : 0.0F;
        return static_cast<float>(value * m_factor);
    }

private:
    bool m_cancelled;
    double m_length, m_factor;
};

} // namespace lloyd
