#pragma once

#include "compute/methods/hdbscan/tree_clusters.h"

namespace lloyd::hdbscan {

/// Shows the spanning tree as it would form from its shortest edge to its longest, in about twenty frames.
Growth growthOf(const std::shared_ptr<const SelectedTree>& source, const Points& points, Pacer& pacer);

} // namespace lloyd::hdbscan
