#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

#include <span>
#include <vector>

// Passes for any number of columns and clusters. A pass is one or more `assignWide` and then `updateWide`. A whole
// batch can be queued at once, because its kernels do nothing once a pass has ended the batch.

namespace lloyd::cuda {

/// A thread keeps the distances to this many centroids in registers during the loop over the columns.
constexpr int centroidGroup = 16;

/// Rearranges row-major centroids for these kernels: group after group, and column after column within a group. The
/// last group is padded with centroids at infinity.
std::vector<float> groupCentroids(std::span<const float> centroids, int columns);

/// A distance's bits above its centroid's index, so that the least rank is the nearest and ties go to the lowest.
using Rank = unsigned long long;

void assignWide(const Queue& queue, const Batch& batch, int pass, RowRange range);

/// Whether one thread would take too long over all the centroids, however few rows a launch has.
bool needsSlices(int columns, int k);

/// Sets all `ranks` to `openRank`, so that `assignInSlices` searches every row. There is one rank for each row of
/// `range`, padded like a column.
void openRanks(const Queue& queue, const Batch& batch, int pass, RowRange range, Rank* ranks);

/// Like `assignWide`, but several threads share a row's search, each with a subset of the centroids. It searches only
/// the rows whose ranks are open, and about `centroidsAtOnce` centroids in one launch.
void assignInSlices(const Queue& queue, const Batch& batch, int pass, RowRange range, std::size_t centroidsAtOnce,
                    Rank* ranks);

/// Brings the sums and the centroids up to date.
void updateWide(const Queue& queue, const Batch& batch, int pass);

/// Applies the `UnitRule` to the centroids.
void scaleToUnitsWide(const Queue& queue, const Batch& batch);

} // namespace lloyd::cuda
