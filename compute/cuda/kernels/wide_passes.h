#pragma once

#include "compute/cuda/kernels/batch.h"
#include "compute/cuda/kernels/queue.h"

#include <span>
#include <vector>

// Passes for any number of columns and clusters. A pass is one or more `assignWide` and then `updateWide`. Those of a
// whole batch can be queued at once: they do nothing after a pass that ends it.

namespace lloyd::cuda {

/// A thread keeps the distances to this many centroids in registers while the columns go by.
constexpr int centroidGroup = 16;

/// Row-major centroids as these kernels read them: group after group, and column after column within a group. The
/// last group is filled up with centroids at infinity.
std::vector<float> groupCentroids(std::span<const float> centroids, int columns);

void assignWide(const Queue& queue, const Batch& batch, int pass, RowRange range);

/// Brings the sums and the centroids up to date.
void updateWide(const Queue& queue, const Batch& batch, int pass);

} // namespace lloyd::cuda
