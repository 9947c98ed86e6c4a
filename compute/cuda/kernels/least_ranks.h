#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/neighbors/pair_rules.h"
#include "compute/neighbors/tiling.h"

namespace lloyd::cuda {

/// Writes the `count` least ranks of each row of a tile, in no order. `count` is from 1 to the tile's columns.
void selectLeastRanks(const Queue& queue, const Tile& tile, const float* cells, Metric metric, std::size_t count,
                      Rank* ranks);

} // namespace lloyd::cuda
