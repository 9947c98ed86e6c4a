#pragma once

#include "compute/data/points_view.h"

// The order in which chances are summed, which both backends keep so that their float32 sums agree to the bit.
//
// Rows form tiles. Row r of a tile is added, by fused multiply-add and in row order, to slot r % seedSlots. Then the
// upper half of the slots is added to the lower half, until one is left. The host takes it from there, in double.

namespace lloyd {

constexpr std::size_t seedTileRows = 1024;
constexpr int seedSlots = 32;

/// 2 + floor(ln k) for the largest k.
constexpr int maxSeedCandidates = 13;

/// How many tiles, or candidates for one tile, a thread can measure between two polls.
constexpr std::size_t seedTilesAtOnce(std::size_t columns) {
    return divideUp(8192, columns);
}

/// A row's chance. `nearest` is null before the first seed, and `toCandidate`, the row's squared distance to a
/// candidate, where there is none.
LLOYD_PORTABLE inline float seedChance(const PointsView& points, std::size_t row, const float* nearest,
                                       const float* toCandidate) {
    float distance = nearest ? nearest[row] : (toCandidate ? INFINITY : 1);
    if (toCandidate) distance = fminf(distance, *toCandidate);
    return static_cast<float>(points.weight(row)) * distance;
}

} // namespace lloyd
