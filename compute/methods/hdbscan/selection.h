#pragma once

#include "compute/methods/hdbscan/condensed_tree.h"

#include <lloyd/hdbscan.h>

namespace lloyd::hdbscan {

/// Branches of which none lies below another, as clusters, from the heaviest down. A cluster has the rows that leave
/// its branch or one below it, at a level under `limit`.
struct Cut {
    struct Cluster {
        int branch;
        std::uint64_t weight;
    };

    std::vector<Cluster> clusters;
    double limit = INFINITY;

    /// For each branch, the index of the cluster that it is or lies below, or else the number of clusters.
    std::vector<int> labelsOfBranches(const CondensedTree& tree) const;
};

struct SelectionRule {
    ClusterSelection kind = ClusterSelection::ExcessOfMass;
    bool allowsRoot = false;
    double epsilon = 0; ///< A level.

    bool operator==(const SelectionRule&) const = default;
};

/// The clusters that scikit-learn's HDBSCAN selects.
Cut select(const CondensedTree& tree, const SelectionRule& rule, Pacer& pacer);

/// The branches that cross a level.
Cut cutAt(const CondensedTree& tree, double level);

/// An id for each branch, which its heavier child inherits, so that a cluster keeps its colour from level to level. The
/// clusters of `selected` get their own indices.
std::vector<int> branchIds(const CondensedTree& tree, const Cut& selected);

} // namespace lloyd::hdbscan
