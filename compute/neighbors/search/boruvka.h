#pragma once

#include "compute/core/buffer.h"
#include "compute/neighbors/search/rules/search_passes.h"

#include <span>

namespace lloyd {

/// The memory that `growSpanningTree` takes for each row, in bytes, with that of the sort at its end.
constexpr std::size_t boruvkaBytesPerRow = 64;

/// See `NeighborSearch::spanningTree`. The tree holds some of `rows` rows, and `cores` is in host memory.
Buffer<TreeEdge> growSpanningTree(SearchPasses& passes, const KdTree& tree, std::size_t rows,
                                  std::span<const float> cores, Pacer& pacer);

} // namespace lloyd
