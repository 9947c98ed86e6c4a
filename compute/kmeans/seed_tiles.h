#pragma once

#include "compute/data/points_view.h"

#include <span>
#include <vector>

// The order in which chances are summed, which both backends keep so that their float32 sums agree to the bit.
//
// Rows form tiles. Row r of a tile is added, by fused multiply-add and in row order, to slot r % seedSlots. Then the
// upper half of the slots is added to the lower half, until one is left. The host takes it from there, in double.

namespace lloyd {

constexpr std::size_t seedTileRows = 1024;
constexpr int seedSlots = 32;

/// 2 + floor(ln k) for the largest k.
constexpr int maxSeedCandidates = 13;

/// A row's chance. `nearest` is null before the first seed, and `candidate` where there is none.
LLOYD_PORTABLE inline float seedChance(const PointsView& points, std::size_t row, const float* nearest,
                                       const float* candidate) {
    if (row >= points.rows) return 0;
    float distance = nearest ? nearest[row] : (candidate ? INFINITY : 1);
    if (candidate) distance = fminf(distance, points.squaredDistance(row, candidate));
    return static_cast<float>(points.weight(row)) * distance;
}

/// `SeedDistances::chances`, for rows and distances that are in host memory.
inline std::vector<float> chancesOnHost(const PointsView& points, const float* nearest,
                                        std::span<const std::size_t> tiles, std::span<const float> candidate) {
    std::vector<float> all(tiles.size() * seedTileRows);
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = seedChance(points, tiles[i / seedTileRows] * seedTileRows + i % seedTileRows, nearest,
                            candidate.empty() ? nullptr : candidate.data());
    return all;
}

} // namespace lloyd
