#pragma once

#include "compute/cluster/frame.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"

namespace lloyd {

/// The state of k-means: each row belongs to the nearest of `centers`.
class Centroids : public Clusters {
public:
    Centroids() = default;
    Centroids(std::vector<float> values, std::vector<int> clusterIds) {
        centers = std::move(values);
        ids = std::move(clusterIds);
    }

    Labels rowLabels(const Points& points, Pacer& pacer) const override;
    Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const override;
    void place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const override;
    double greatestDistance(BackendLabels& placed, Pacer& pacer) const override;
};

/// Centroids whose ids are their indices.
std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info);

Centroids subsetOf(const Clusters& centroids, Pacer& pacer, const std::function<bool(int index)>& keep);

/// `centroids` without the clusters that have a size of 0, other than the first `locked`.
std::shared_ptr<const Centroids> withoutEmpty(const Centroids& centroids, std::span<const double> sizes, int locked,
                                              Pacer& pacer);

/// Each cluster's weight, in the user's units.
std::vector<double> sizesOf(const ClusterSums& sums, const PointsInfo& info);

/// Fills in a frame's sizes and inertia from the sufficient statistics of its labels.
void measure(Frame& frame, const ClusterSums& sums, const PointsInfo& info, Pacer& pacer);

} // namespace lloyd
