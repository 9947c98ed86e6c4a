#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/neighbors/pair_rules.h"
#include "compute/neighbors/tiling.h"

namespace lloyd::cuda {

/// Computes one tile of the matrix. A square tile on the diagonal of a symmetric matrix takes half the work.
void computePairTile(const Queue& queue, const PairView& view, const Tile& tile, float* cells);

} // namespace lloyd::cuda
