#pragma once

#include "compute/neighbors/search/rules/search_passes.h"

#include <span>

namespace lloyd {

/// A `KdTree` with the memory that it points to.
struct BuiltTree {
    KdTree tree;
    SearchArrays arrays;
};

/// Builds a tree of the rows whose byte in `marked` is not 0, or of all rows if it is empty. `points` are in the memory
/// of the backend of `passes`, and are not needed afterwards. `marked` is in host memory.
BuiltTree buildTree(SearchPasses& passes, const PointsView& points, std::span<const std::uint8_t> marked, Pacer& pacer);

/// The most memory that `buildTree` takes, in bytes.
std::size_t treeBytes(std::size_t rows, std::size_t columns);

} // namespace lloyd
