#pragma once

#include "compute/cuda/kernels/batch.h"
#include "compute/cuda/kernels/spatial_sort.h"

namespace lloyd::cuda {

/// Whether a whole run's state fits each block's shared memory.
constexpr bool suitsNarrowPasses(int columns, int k) {
    return columns >= 2 && columns <= 4 && k <= maxNarrowClusters;
}

struct NarrowExtras {
    /// If not empty, the passes read these in place of the points. That must be so from a run's first pass on.
    SortedTiles tiles;
    std::uint64_t* exchange; ///< Zeros, twice as many as the log has words.
    bool sumsInertia;        ///< In the last of the batch's passes.
    std::int64_t nanoseconds; ///< No pass starts after so long.
};

/// Runs the batch in one cooperative launch. `batch.centroids` is row-major and only read, and the log need not start as
/// zeros: so both may lie in pinned host memory, which saves two copies.
void runNarrowPasses(const Queue& queue, Batch batch, NarrowExtras extras);

} // namespace lloyd::cuda
