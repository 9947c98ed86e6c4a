#pragma once

#include "compute/core/labels.h"
#include "compute/data/points_view.h"

#include <span>
#include <string>

// The loops that run on the widest vector instructions this processor has. Each works on the calling thread.

namespace lloyd::cpu {

/// "AVX-512", "AVX2" and so on.
std::string instructionSet();

/// Writes the squared distance from each row in [begin, end) to the centroid it is labelled with to `out`, from its
/// start. `begin` is a multiple of `rowAlignment`, and `out` has room up to the next one after `end`. `labels` is
/// indexed by row, and is valid in the padding too.
void labelledDistances(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                       LabelsView labels, float* out);

/// For each of the `rowAlignment` rows from `first`, writes the sum of its Euclidean distances to the rows in
/// [begin, end). The order of the additions does not depend on the instruction set.
void sumDistances(const PointsView& points, std::size_t first, std::size_t begin, std::size_t end, double* sums);

/// One tile of `SeedDistances::tileSums`.
struct SeedTile {
    std::size_t index;
    float* nearest; ///< For all rows. Null before the first seed.
    bool nearestIsSet;
    std::span<const float> newSeed;
    std::span<const float> candidates;
};

/// Writes one sum for each candidate, or one if there are none, `sumStride` apart.
void sumSeedTile(const PointsView& points, const SeedTile& tile, float* sums, std::size_t sumStride);

} // namespace lloyd::cpu
