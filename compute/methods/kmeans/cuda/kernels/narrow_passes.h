#pragma once

#include "compute/methods/kmeans/cuda/kernels/batch.h"
#include "compute/methods/kmeans/cuda/kernels/spatial_sort.h"

namespace lloyd::cuda {

/// Whether a whole run's state fits each block's shared memory.
constexpr bool suitsNarrowPasses(int columns, int k) {
    return columns >= 2 && columns <= 4 && k <= maxNarrowClusters;
}

struct NarrowExtras {
    float start[4 * maxNarrowClusters]; ///< The row-major centroids. As a kernel argument they need no upload.
    /// If not empty, the passes read this sorted copy instead of the points. A run must use it from its first pass on.
    SortedTiles tiles;
    std::uint64_t* exchange;  ///< Zeroed scratch for `sumOverGrid`, twice as many words as the log.
    bool sumsInertia;         ///< Whether the batch's last pass also sums the inertia.
    std::int64_t nanoseconds; ///< The time budget, after which no further pass starts.
};

/// Runs the batch in one cooperative launch, from `extras.start` instead of `batch.centroids`. The log is only written
/// and need not start as zeros, so it may lie in pinned host memory.
void runNarrowPasses(const Queue& queue, Batch batch, NarrowExtras extras);

} // namespace lloyd::cuda
