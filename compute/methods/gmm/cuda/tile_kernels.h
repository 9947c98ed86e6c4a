#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/data/points_view.h"
#include "compute/methods/gmm/rules/pass.h"

namespace lloyd::cuda {

/// What the kernels of a mixture's pass read and write. The scratch arrays have room for all tiles of one chunk.
struct MixtureWork {
    PointsView points;
    RowRange rows;
    gmm::PassShape shape;
    const void* model; ///< See `PassShape`.
    bool inDouble;
    gmm::RowOutputs outputs;

    /// For each tile and component, `tileRows` log densities, which are then replaced by the shares of its members.
    float* shares;
    std::uint16_t* members; ///< For each tile and component, room for `tileRows` rows of the tile.
    int* memberCounts;
    double* tileTotals;
    double* totals; ///< The first chunk sets them, and the others add to them.
};

/// Queues a pass over `work.rows`. Chunks must run one after the other, in the order of their rows.
void queueMixturePass(const Queue& queue, const MixtureWork& work);

} // namespace lloyd::cuda
