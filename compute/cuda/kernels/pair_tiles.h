#pragma once

#include "compute/cuda/kernels/queue.h"
#include "compute/pairs/pair_rules.h"
#include "compute/pairs/tiling.h"

namespace lloyd::cuda {

/// A tile that is symmetric about the diagonal of a table with itself takes half the work.
void computePairTile(const Queue& queue, const PairView& view, const Tile& tile, float* cells);

} // namespace lloyd::cuda
