#pragma once

#include "compute/cuda/kernels/batch.h"
#include "compute/cuda/kernels/spatial_sort.h"

namespace lloyd::cuda {

/// Whether a whole run's state fits each block's shared memory.
constexpr bool suitsNarrowPasses(int columns, int k) {
    return columns >= 2 && columns <= 4 && k <= maxNarrowClusters;
}

/// Runs the batch in one cooperative launch, with one grid synchronization a pass, until it ends or `milliseconds` have
/// gone by. `batch.centroids` is row-major, and is left as it was. The passes read `tiles` in place of the points if it
/// is not empty, which must be so from a run's first pass on. `sumsInertia` is for the last of `batch.passes`.
void runNarrowPasses(const Queue& queue, Batch batch, SortedTiles tiles, bool sumsInertia, double milliseconds);

} // namespace lloyd::cuda
