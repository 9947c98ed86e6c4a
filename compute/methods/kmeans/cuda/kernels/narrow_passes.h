#pragma once

#include "compute/methods/kmeans/cuda/kernels/batch.h"
#include "compute/methods/kmeans/cuda/kernels/spatial_sort.h"

namespace lloyd::cuda {

/// Whether a whole run's state fits each block's shared memory.
constexpr bool suitsNarrowPasses(int columns, int k) {
    return columns >= 2 && columns <= 4 && k <= maxNarrowClusters;
}

struct NarrowExtras {
    float start[4 * maxNarrowClusters]; ///< Row-major. As an argument, it needs no copy of its own.
    /// If not empty, the passes read these in place of the points. That must be so from a run's first pass on.
    SortedTiles tiles;
    std::uint64_t* exchange;  ///< Zeros, twice as many as the log has words.
    bool sumsInertia;         ///< In the last of the batch's passes.
    std::int64_t nanoseconds; ///< No pass starts after so long.
};

/// Runs the batch in one cooperative launch. It has no use for `batch.centroids`. The log is only written and need not
/// start as zeros, so it may lie in pinned host memory.
void runNarrowPasses(const Queue& queue, Batch batch, NarrowExtras extras);

} // namespace lloyd::cuda
