#pragma once

#include "compute/methods/kmeans/backends.h"

namespace lloyd {

/// Gives each empty cluster, in index order, the point farthest from its centroid together with its duplicates, but
/// never a cluster's last point. The first `locked` clusters take nothing, and may give up their last point.
///
/// `assignment` holds the labels for `centroids`, and `sums` their sums. Only `sums` is changed: the labels follow in
/// the next pass. Returns the clusters that took a point.
std::vector<int> repairEmptyClusters(const Points& points, Assignment& assignment, std::span<const float> centroids,
                                     int locked, ClusterSums& sums, Pacer& pacer);

} // namespace lloyd
