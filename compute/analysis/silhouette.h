#pragma once

#include "compute/backend/backend.h"

#include <optional>

namespace lloyd {

/// The silhouette of each point that was scored.
struct PointSilhouettes {
    std::vector<double> values;      ///< Cluster after cluster.
    std::vector<std::size_t> starts; ///< Where each cluster's begin, and then their end.
    double mean = 0;
};

/// Scores clusterings of one set of points by their mean silhouette, as scikit-learn defines it: (b - a) / max(a, b)
/// for a point whose mean distance is a to the rest of its cluster and b to the nearest other, or 0 if it is alone.
///
/// It takes time for every pair of points but no memory. Past a size that depends only on the number of columns, it
/// scores a sample instead. A point of weight w counts as w points.
class Silhouette {
public:
    Silhouette(const Points& points, std::uint64_t seed, Pacer& pacer);

    std::size_t pointsUsed() const { return m_count; }
    bool isSample() const { return m_isSample; }

    /// Of the clusters that the nearest of `centroids` makes. Nothing where fewer than two of them have points.
    std::optional<PointSilhouettes> valuesFor(std::span<const float> centroids, Pacer& pacer) const;
    std::optional<double> meanFor(std::span<const float> centroids, Pacer& pacer) const;

private:
    int m_columns;
    std::size_t m_count;
    bool m_isSample;
    std::vector<float> m_rows; ///< Row-major.
};

} // namespace lloyd
