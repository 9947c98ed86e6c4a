#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/rules/seed_tiles.h"

namespace lloyd::cuda {

/// The arguments of `SeedDistances::tileSums`.
struct SeedRound {
    PointsView points;
    float* nearest; ///< Null before the first seed.
    bool nearestIsSet;
    const float* newSeed; ///< May be null.
    const float* candidates;
    int candidateCount;
    float* sums;
};

void sumSeedTiles(const Queue& queue, const SeedRound& round, RowRange range);

/// Implements `SeedDistances::chances` on the device.
void listChances(const Queue& queue, const PointsView& points, const float* nearest, const float* candidate,
                 const std::size_t* tiles, std::size_t tileCount, float* chances);

} // namespace lloyd::cuda
