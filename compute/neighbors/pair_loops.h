#pragma once

#include "compute/neighbors/pair_rules.h"
#include "compute/neighbors/tiling.h"

#include <span>
#include <string>

namespace lloyd::cpu {

/// The side of the largest block.
constexpr std::size_t pairBlockSide = rowAlignment;

/// Computes one block of a matrix on the calling thread, and writes its rows `pitch` apart. Its first column is a
/// multiple of `pairBlockSide`.
void computePairBlock(const PairView& view, const Tile& block, float* out, std::size_t pitch);

/// The index of the first cell from `first` on that is less than `limit`, or the number of cells if there is none.
std::size_t nextBelow(std::span<const float> cells, std::size_t first, float limit);

/// The instruction set that all vector loops run on: "AVX-512", "AVX2" and so on.
std::string instructionSet();

/// For each of the `rowAlignment` rows from `first`, writes the sum of its Euclidean distances to the rows in
/// [begin, end), which are added in order.
void sumDistances(const PointsView& points, std::size_t first, std::size_t begin, std::size_t end, float* sums);

} // namespace lloyd::cpu
