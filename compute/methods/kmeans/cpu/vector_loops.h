#pragma once

#include "compute/core/labels.h"
#include "compute/data/points_view.h"

#include <span>

// The loops that run on the widest vector instructions this processor has. Each works on the calling thread.

namespace lloyd::cpu {

/// Writes the squared distance from each row in [begin, end) to its own centroid to `out`, indexed from `begin`.
/// `begin` is a multiple of `rowAlignment`, and `out` has room up to `end` rounded up to such a multiple. `labels` is
/// indexed by row, and must be valid in the padding too.
void labelledDistances(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                       LabelsView labels, float* out);

/// Writes the squared distance from each row `first + rows[i]` to the centroid `clusters[i]` to `out`. There is a
/// multiple of 16 of them.
void listedDistances(const PointsView& points, std::size_t first, std::span<const std::int32_t> rows,
                     std::span<const float> centroids, const std::int32_t* clusters, float* out);

/// One tile of `SeedDistances::tileSums`.
struct SeedTile {
    std::size_t index;
    float* nearest; ///< Each row's squared distance to its nearest seed. Null before the first seed.
    bool nearestIsSet;
    std::span<const float> newSeed;
    std::span<const float> candidates;
};

/// Writes the tile's sum for each candidate, `sumStride` apart, or a single sum if there are no candidates.
void sumSeedTile(const PointsView& points, const SeedTile& tile, float* sums, std::size_t sumStride);

} // namespace lloyd::cpu
