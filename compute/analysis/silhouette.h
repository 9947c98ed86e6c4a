#pragma once

#include "compute/cluster/clusters.h"

#include <optional>

namespace lloyd {

/// The silhouette of each point that was scored.
struct PointSilhouettes {
    std::vector<double> values;      ///< Cluster after cluster.
    std::vector<std::size_t> starts; ///< The index of each cluster's first value, and then the number of values.
    double mean = 0;
};

/// Scores clusterings of one set of points by their mean silhouette, as scikit-learn defines it: (b - a) / max(a, b)
/// for a point whose mean distance is a to the rest of its cluster and b to the nearest other, or 0 if it is alone.
///
/// It takes time for every pair of points but no memory. Past a size that depends on the number of columns, and on a
/// GPU on its number of multiprocessors, it scores a sample instead. The same points get the same bits on both
/// backends. A point of weight w counts as w points.
class Silhouette {
public:
    /// How long one score may take, which decides the size of the sample.
    enum class Wait {
        Moment,  ///< Some tenths of a second, for a view that follows playback.
        Seconds, ///< Up to three seconds on a GPU. The CPU would gain few points by it, and takes a `Moment`.
        Any      ///< No sample is taken.
    };

    /// `points` must outlive this object. With `byCosine` they must be unit rows, and a distance is 1 - cosine.
    Silhouette(const Points& points, std::uint64_t seed, Pacer& pacer, bool byCosine = false,
               Wait wait = Wait::Seconds);

    std::size_t pointsUsed() const { return m_rows.size(); }
    bool isSample() const { return m_rows.size() < m_points->info().totalWeight; }

    /// Rows that are noise are left out. Both return nothing where fewer than two clusters have points.
    std::optional<PointSilhouettes> valuesFor(const Clusters& clusters, Pacer& pacer) const;
    std::optional<double> meanFor(const Clusters& clusters, Pacer& pacer) const;

private:
    Labels labelsOf(const Clusters& clusters, Pacer& pacer) const;

    const Points* m_points;
    bool m_byCosine;
    std::vector<std::size_t> m_rows; ///< The rows that are scored. One of weight w may come up to w times.
};

} // namespace lloyd
