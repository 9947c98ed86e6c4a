#pragma once

#include "compute/methods/kmeans/frame.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"

namespace lloyd {

/// Centroids whose ids are their indices.
std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info);

/// The lowest id that none of `centroids` has.
int unusedId(const Centroids& centroids);

Centroids subsetOf(const Centroids& centroids, Pacer& pacer, const std::function<bool(int index)>& keep);

/// `centroids` without the clusters that have a size of 0, other than the first `locked`.
std::shared_ptr<const Centroids> withoutEmpty(const Centroids& centroids, std::span<const double> sizes, int locked,
                                              Pacer& pacer);

/// Each cluster's weight, in the user's units.
std::vector<double> sizesOf(const ClusterSums& sums, const PointsInfo& info);

/// Fills in a frame's sizes and inertia from the sums of its labels.
Frame measured(Frame frame, const ClusterSums& sums, const PointsInfo& info, Pacer& pacer);

} // namespace lloyd
