#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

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

/// A distance's bits above its centroid's index, so that the least rank is the nearest and ties go to the lowest.
using Rank = unsigned long long;

void assignWide(const Queue& queue, const Batch& batch, int pass, RowRange range);

/// Whether one thread would take too long over all the centroids, however few rows a launch has.
bool needsSlices(int columns, int k);

/// Readies `ranks` for `assignInSlices` to search all rows. They are those of the range, padded like a column.
void openRanks(const Queue& queue, const Batch& batch, int pass, RowRange range, Rank* ranks);

/// `assignWide` with a row's search shared among threads, a slice of the centroids each. It searches only the rows
/// whose ranks are open, and about `centroidsAtOnce` centroids in one launch.
void assignInSlices(const Queue& queue, const Batch& batch, int pass, RowRange range, std::size_t centroidsAtOnce,
                    Rank* ranks);

/// Brings the sums and the centroids up to date.
void updateWide(const Queue& queue, const Batch& batch, int pass);

} // namespace lloyd::cuda
