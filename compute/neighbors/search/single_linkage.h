#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"
#include "compute/neighbors/search/rules/results.h"

#include <span>

namespace lloyd {

/// The union of two nodes of a hierarchy. As in SciPy, a node below the number of rows is that row, and merge i makes
/// the node `rows + i`.
struct TreeMerge {
    std::uint32_t left, right;
    std::uint64_t weight; ///< Of all the rows below it.
};

/// One merge for each of `edges`, in their order: `left` holds the edge's `low` row, and `right` its `high` row. The
/// edges must form no cycle. `weights` has an entry for each row, or is empty if each weighs 1.
Buffer<TreeMerge> singleLinkage(std::span<const TreeEdge> edges, std::size_t rows,
                                std::span<const std::uint32_t> weights, Pacer& pacer);

} // namespace lloyd
