#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

namespace lloyd::cuda {

/// A row whose label has changed.
struct alignas(8) Move {
    std::uint32_t row; ///< Counted from the first of its chunk.
    std::uint16_t before, after;
};

/// The moves of one chunk, in device memory. Rows that lie close together are listed in order.
struct MoveList {
    unsigned* count;
    Move* moves; ///< With room for every row of the chunk.
};

/// The last step of a filtered pass: records in the pass's log how `list` changes the cluster sums.
void sumMoves(const Queue& queue, const Batch& batch, int pass, RowRange range, const MoveList& list);

} // namespace lloyd::cuda
