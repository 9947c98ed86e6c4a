#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/agglomerative/rules/cluster_matrix.h"

// A launch with a `range` has a block for each of its items, which works along one row of the matrix.

namespace lloyd::agglomerative {

/// Calls `ClusterMatrix::start` for all slots.
void startMatrixRows(const cuda::Queue& queue, const ClusterMatrix& matrix);

/// `range` indexes `slots` and `partners`.
void searchMatrixRows(const cuda::Queue& queue, const ClusterMatrix& matrix, cuda::RowRange range,
                      const std::uint32_t* slots, Candidate* partners);

struct MergingPairs {
    const MergingPair* pairs;
    std::size_t count;
};

/// The three steps of `ClusterMatrix`. `range` is of slots for the first, and of pairs for the others.
void mergeMatrixColumns(const cuda::Queue& queue, const ClusterMatrix& matrix, cuda::RowRange range, MergingPairs all);
void mergeMatrixRows(const cuda::Queue& queue, const ClusterMatrix& matrix, cuda::RowRange range, MergingPairs all);
void mirrorMatrixCells(const cuda::Queue& queue, const ClusterMatrix& matrix, cuda::RowRange range, MergingPairs all);

/// Fills `range` of the slots of `packed` from the slots `occupied` of `matrix`. The two share their cells alone.
void packMatrixRows(const cuda::Queue& queue, const ClusterMatrix& matrix, cuda::RowRange range,
                    const ClusterMatrix& packed, const std::uint32_t* occupied);

} // namespace lloyd::agglomerative
