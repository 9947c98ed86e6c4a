#pragma once

#include "compute/core/portable.h"
#include "compute/data/column_format.h"

#include <cmath>
#include <cstdint>

namespace lloyd {

/// Columns are padded to a multiple of this many rows, with finite values of no weight, so vector loads need no tail.
constexpr std::size_t rowAlignment = 64;

/// Pads to an odd multiple of `rowAlignment`, so that one row's columns do not compete for the same cache set.
LLOYD_PORTABLE constexpr std::size_t paddedRows(std::size_t rows) {
    return (divideUp(rows, rowAlignment) | 1) * rowAlignment;
}

/// A point whose squared distance to its nearest centroid exceeds this is a far point, and is labelled by
/// `nearestInDouble`. At 8,192 typical values away, float32 cannot tell the centroids apart.
constexpr float farDistance = 0x1p26F;

/// Points as a backend's loops see them. The pointers are all to host memory or all to device memory.
struct PointsView {
    const float* values = nullptr;          ///< Column after column, `stride` apart.
    const std::uint32_t* weights = nullptr; ///< Null where every weight is 1.
    const ColumnFormat* formats = nullptr;
    std::size_t rows = 0;
    std::size_t stride = 0;
    int columns = 0;
    int words = 1;

    LLOYD_PORTABLE const float* column(int index) const { return values + static_cast<std::size_t>(index) * stride; }
    LLOYD_PORTABLE float at(std::size_t row, int index) const { return column(index)[row]; }
    LLOYD_PORTABLE std::uint32_t weight(std::size_t row) const { return weights ? weights[row] : 1; }

    /// The definition of distance, which every faster loop must match to the bit: direct differences, squared and
    /// summed by fused multiply-add in column order.
    LLOYD_PORTABLE float squaredDistance(std::size_t row, const float* point) const {
        float sum = 0;
        for (int j = 0; j < columns; ++j) {
            const float difference = at(row, j) - point[j];
            sum = fmaf(difference, difference, sum);
        }
        return sum;
    }

    /// The squared distance in double to the point whose coordinates `coordinate(column)` gives.
    template <typename Coordinate>
    LLOYD_PORTABLE double preciseDistance(std::size_t row, Coordinate coordinate) const {
        double sum = 0;
        for (int j = 0; j < columns; ++j) {
            const double difference = double{at(row, j)} - coordinate(j);
            sum += difference * difference;
        }
        return sum;
    }

    /// The nearest of k centroids, whose coordinates `coordinate(cluster, column)` gives.
    template <typename Coordinate>
    LLOYD_PORTABLE int nearestInDouble(std::size_t row, int k, Coordinate coordinate) const {
        int nearest = 0;
        double least = INFINITY;
        for (int cluster = 0; cluster < k; ++cluster) {
            const double distance = preciseDistance(row, [&](int j) { return coordinate(cluster, j); });
            if (distance < least) {
                least = distance;
                nearest = cluster;
            }
        }
        return nearest;
    }

    LLOYD_PORTABLE bool isAt(std::size_t row, const float* point) const {
        for (int j = 0; j < columns; ++j)
            if (at(row, j) != point[j]) return false;
        return true;
    }
};

} // namespace lloyd
