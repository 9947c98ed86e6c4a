#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

// Passes for any number of columns and clusters. A pass is one or more `assignWide` and then `updateWide`. A whole
// batch can be queued at once, because its kernels do nothing once a pass has ended the batch.

namespace lloyd::cuda {

/// A thread keeps the distances to this many centroids in registers during the loop over the columns.
constexpr int centroidGroup = 16;

/// These kernels take the centroids *grouped*: group after group, and column after column within a group. The last
/// group is padded with centroids at infinity.
LLOYD_PORTABLE inline std::size_t groupedIndex(std::size_t cluster, int column, int columns) {
    return (cluster / centroidGroup * columns + column) * centroidGroup + cluster % centroidGroup;
}

/// A distance's bits above its centroid's index, so that the least rank is the nearest and ties go to the lowest.
using Rank = unsigned long long;

void assignWide(const Queue& queue, const Batch& batch, int pass, RowRange range);

/// Whether one thread would take too long over all the centroids, however few rows a launch has.
bool needsSlices(int columns, int k);

/// Like `assignWide`, but several threads share a row's search, each with a subset of the centroids. A launch searches
/// about `centroidsAtOnce` of them. `ranks` is scratch memory for each row of `range`, padded like a column.
void assignInSlices(const Queue& queue, const Batch& batch, int pass, RowRange range, std::size_t centroidsAtOnce,
                    Rank* ranks);

/// Brings the sums and the centroids up to date.
void updateWide(const Queue& queue, const Batch& batch, int pass);

/// Applies the `UnitRule` to the centroids.
void scaleToUnitsWide(const Queue& queue, const Batch& batch);

} // namespace lloyd::cuda
