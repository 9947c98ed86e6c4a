#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/neighbors/pair_rules.h"
#include "compute/neighbors/tiling.h"

namespace lloyd::cuda {

/// A tile that is symmetric about the diagonal of a table with itself takes half the work.
void computePairTile(const Queue& queue, const PairView& view, const Tile& tile, float* cells);

} // namespace lloyd::cuda
