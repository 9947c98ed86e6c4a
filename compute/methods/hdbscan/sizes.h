#pragma once

#include "compute/methods/hdbscan/condensed_tree.h"

namespace lloyd::hdbscan {

/// `min_cluster_size` and `min_samples`, in the user's weights.
struct Sizes {
    int leastSize = 0, minSamples = 0;

    bool operator==(const Sizes&) const = default;
};

struct SizedTree {
    Sizes sizes;
    std::shared_ptr<const CondensedTree> tree;
};

/// Makes the hierarchy for a value of `min_samples`.
using HierarchySource = std::function<std::shared_ptr<const Reachability>(int minSamples)>;

/// Condenses the hierarchy at the `asked` sizes, after choosing those that are 0. A given least size is also the
/// default of `min_samples`. Otherwise the sizes are raised until the clusters that chance would make are gone, as far
/// as that spares the others.
SizedTree treeWithSizes(Sizes asked, const HierarchySource& hierarchyFor, const PointsInfo& info, Pacer& pacer);

} // namespace lloyd::hdbscan
