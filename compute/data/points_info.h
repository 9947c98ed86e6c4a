#pragma once

#include "compute/core/double_double.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"
#include "compute/data/points_view.h"

#include <lloyd/common.h>

#include <span>
#include <vector>

namespace lloyd {

/// What the algorithms above the backends know of a set of points. Unless a name says "user", coordinates are in the
/// engine's units, and a list of points is row-major.
struct PointsInfo {
    std::size_t rows = 0;
    std::size_t columns = 0;
    Units units;
    ColorSpace space = ColorSpace::Srgb; ///< For the points of an image.

    bool weighted = false;
    std::uint64_t totalWeight = 0; ///< The sum of the engine's integer weights.
    double weightUnit = 1;         ///< The user's weight that an integer weight of 1 stands for.

    std::vector<ColumnFormat> formats;
    int words = 1; ///< 64-bit words in the sum of one coordinate: 1 or 2.

    DoubleDouble sumOfSquares; ///< The weighted sum of all squared coordinates.
    double meanVariance = 0;   ///< The mean of the columns' weighted variances.

    std::vector<double> userLow, userHigh; ///< A box that holds all the points.

    std::vector<double> toUser(std::span<const float> points) const;
    std::vector<double> toUser(std::span<const float> points, Pacer& pacer) const;

    /// Throws an `Error` if a value is not finite, or is so far from the data that its distances would overflow.
    std::vector<float> fromUser(std::span<const double> points) const;
    std::vector<float> fromUser(std::span<const double> points, Pacer& pacer) const;

    double inertiaToUser(double inertia) const;
};

/// A view of arrays that hold the points which `info` describes.
inline PointsView viewOf(const PointsInfo& info, const float* values, const std::uint32_t* weights,
                         const ColumnFormat* formats) {
    return {values, weights, formats, info.rows, paddedRows(info.rows), static_cast<int>(info.columns), info.words};
}

} // namespace lloyd
