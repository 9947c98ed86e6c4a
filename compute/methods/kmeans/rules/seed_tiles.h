#pragma once

#include "compute/data/points_view.h"

// A row's *chance* is its k-means++ sampling weight. Both backends sum chances in the order below, so that their
// float32 sums agree to the bit.
//
// Rows form tiles. Row r of a tile is added, by fused multiply-add and in row order, to slot r % seedSlots. Then the
// upper half of the slots is added to the lower half, until one is left. The host adds the tiles' sums in double.

namespace lloyd {

constexpr std::size_t seedTileRows = 1024;
constexpr int seedSlots = 32;

/// 2 + floor(ln k) for the largest k.
constexpr int maxSeedCandidates = 13;

/// How many tiles, or candidates for one tile, a thread can measure between two polls.
constexpr std::size_t seedTilesAtOnce(std::size_t columns) {
    return divideUp(8192, columns);
}

/// Returns a row's weight times its squared distance to the nearest seed or candidate. `nearest` is null before the
/// first seed. `toCandidate` points to the row's squared distance to a candidate, or is null if there is none.
LLOYD_PORTABLE inline float seedChance(const PointsView& points, std::size_t row, const float* nearest,
                                       const float* toCandidate) {
    float distance = nearest ? nearest[row] : (toCandidate ? INFINITY : 1);
    if (toCandidate) distance = fminf(distance, *toCandidate);
    return static_cast<float>(points.weight(row)) * distance;
}

} // namespace lloyd
