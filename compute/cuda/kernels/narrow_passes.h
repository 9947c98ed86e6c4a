#pragma once

#include "compute/cuda/kernels/batch.h"
#include "compute/cuda/kernels/queue.h"

namespace lloyd::cuda {

/// Whether a whole run's state fits each block's shared memory.
constexpr bool suitsNarrowPasses(int columns, int k) {
    return columns >= 2 && columns <= 4 && k <= maxNarrowClusters;
}

/// Runs the batch in one cooperative launch, with one grid synchronization a pass, until it ends or `milliseconds` have
/// gone by. `batch.centroids` is row-major, and is left as it was.
void runNarrowPasses(const Queue& queue, const Batch& batch, double milliseconds);

} // namespace lloyd::cuda
