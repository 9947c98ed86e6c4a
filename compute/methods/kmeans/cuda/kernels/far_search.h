#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

// The search in double for far points. These kernels run after a pass that left far points unsettled. Their `batch` has
// only that pass, with grouped centroids (see `groupedIndex`).

namespace lloyd::cuda {

/// The result of one task: a row's nearest centroid within one subset of the centroids.
struct FarCandidate {
    double distance;
    int cluster;
};

/// The search for a list of far points. Each task compares one row with `sliceCentroids` centroids, so that a launch
/// can be short however many centroids and columns there are.
struct FarSearch {
    const std::uint32_t* rows;
    std::size_t rowCount;
    int sliceCentroids;
    int slices;
    FarCandidate* candidates; ///< One for each task.

    LLOYD_PORTABLE std::size_t tasks() const { return rowCount * slices; }
};

/// Appends the far rows of `range` to `rows` in any order, and adds their number to `count`.
void listFarRows(const Queue& queue, const Batch& batch, RowRange range, std::uint32_t* rows, std::uint32_t* count);

/// Does `count` of the search's tasks, from `first` on.
void searchFarRows(const Queue& queue, const Batch& batch, const FarSearch& search, std::size_t first,
                   std::size_t count);

/// Once all tasks are done, gives the rows their labels, and adds what that changes to the batch's record.
void moveFarRows(const Queue& queue, const Batch& batch, const FarSearch& search);

} // namespace lloyd::cuda
