#pragma once

#include "compute/neighbors/pair_rules.h"
#include "compute/neighbors/tiling.h"

#include <span>

namespace lloyd::cpu {

/// The side of the largest block.
constexpr std::size_t pairBlockSide = rowAlignment;

/// Computes one block of a matrix on the calling thread, and writes its rows `pitch` apart. Its first column is a
/// multiple of `pairBlockSide`.
void computePairBlock(const PairView& view, const Tile& block, float* out, std::size_t pitch);

/// The index of the first cell from `first` on that is less than `limit`, or the number of cells if there is none.
std::size_t nextBelow(std::span<const float> cells, std::size_t first, float limit);

} // namespace lloyd::cpu
