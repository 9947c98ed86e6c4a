#pragma once

#include "compute/pairs/pair_rules.h"
#include "compute/pairs/tiling.h"

namespace lloyd::cpu {

/// The side of the largest block.
constexpr std::size_t pairBlockSide = rowAlignment;

/// Computes one block of a matrix on the calling thread, and writes its rows `pitch` apart. Its first column is a
/// multiple of `pairBlockSide`.
void computePairBlock(const PairView& view, const Tile& block, float* out, std::size_t pitch);

} // namespace lloyd::cpu
