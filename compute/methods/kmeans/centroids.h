#pragma once

#include "compute/cluster/frame.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"

#include <lloyd/kmeans.h>

namespace lloyd {

/// The state of k-means: each row belongs to the nearest of `centers`.
class Centroids : public Clusters {
public:
    Centroids() = default;
    Centroids(std::vector<float> values, std::vector<int> clusterIds) {
        centers = std::move(values);
        ids = std::move(clusterIds);
    }

    /// Empty unless the run is spherical. Each centre is then a unit vector, and this holds the length of the vector
    /// that it was made from, which after an update is the mean of its rows.
    std::vector<float> lengths;

    /// Only in the Pick frames of textbook k-means++: the probability with which each centre was drawn.
    std::vector<double> chances;

    Labels rowLabels(const Points& points, Pacer& pacer) const override;
    Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const override;
    void place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const override;
    double greatestDistance(BackendLabels& placed, Pacer& pacer) const override;
};

/// Shares `centroids`, as unit vectors under the cosine metric.
std::shared_ptr<const Centroids> fittedTo(KMeansMetric metric, Centroids centroids, Pacer& pacer);

/// Centroids whose ids are their indices.
std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info);
std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info, KMeansMetric metric,
                                          Pacer& pacer);

/// The `Centroids::lengths`, or nothing for other clusters. A unit centroid lies beyond its rows in a projection, so it
/// is drawn and dragged at this length.
std::span<const float> lengthsOf(const Clusters& clusters);

/// `count` centres from `first` on, at the lengths at which they are drawn.
std::vector<float> drawnCenters(const Clusters& clusters, std::size_t first, std::size_t count);

/// The mean cosine of unit rows with their unit centroids, from their `inertia` and the clusters' `sizes`.
double meanCosine(double inertia, std::span<const double> sizes);

Centroids subsetOf(const Clusters& centroids, Pacer& pacer, const std::function<bool(int index)>& keep);

/// `centroids` without the clusters that have a size of 0, other than the first `locked`.
std::shared_ptr<const Centroids> withoutEmpty(const Centroids& centroids, std::span<const double> sizes, int locked,
                                              Pacer& pacer);

/// Each cluster's weight, in the user's units.
std::vector<double> sizesOf(const ClusterSums& sums, const PointsInfo& info);

/// Fills in a frame's sizes and inertia from the sufficient statistics of its labels.
void measure(Frame& frame, const ClusterSums& sums, const PointsInfo& info, Pacer& pacer);

} // namespace lloyd
