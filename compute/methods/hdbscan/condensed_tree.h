#pragma once

#include "compute/methods/hdbscan/reachability.h"

#include <array>

namespace lloyd::hdbscan {

/// A group of at least the least size, followed down from the level at which it parts from its sibling. On the way it
/// sheds rows, until it splits in two such groups or falls apart.
struct Branch {
    int parent = -1;
    int firstChild = 0; ///< The heavier child, whose sibling comes next. 0 if the branch does not split.
    float top = INFINITY, bottom = INFINITY;
    std::uint64_t weight = 0;              ///< At its top.
    double stability = 0;                  ///< Its weight, integrated over the reciprocal of the distance.
    std::vector<std::uint32_t> nodes = {}; ///< The nodes of the hierarchy that it passes through, from the top down.
};

/// The branch that a row leaves the tree from, and the level at which it does.
struct Exit {
    int branch;
    float level;
};

/// The hierarchy, with all groups below a least size taken for noise. Branch 0 is the root, and a branch comes before
/// its children.
struct CondensedTree {
    std::shared_ptr<const Reachability> hierarchy;
    std::uint64_t leastWeight = 0;
    std::vector<Branch> branches = {};
    Buffer<Exit> nodeExits = {};

    /// The exit of each row. Those of the other nodes serve only to make them.
    std::span<const Exit> exits() const { return {nodeExits.data(), hierarchy->rows}; }

    /// The weight of a branch that edges below `level` hold together. The level must be above the branch's bottom.
    std::uint64_t weightBelow(int branch, double level) const;

    /// Where a row that is not in the tree would leave it: with its nearest row, or as much earlier as its distance
    /// from that row demands.
    Exit exitBeside(NearestRow nearest) const;
};

CondensedTree condense(std::shared_ptr<const Reachability> hierarchy, std::uint64_t leastWeight, Pacer& pacer);

} // namespace lloyd::hdbscan
