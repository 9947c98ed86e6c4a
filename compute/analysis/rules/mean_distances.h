#pragma once

#include "compute/data/points_view.h"

#include <span>
#include <vector>

// This file defines a row's silhouette, to the bit. The rows are sorted by cluster, and cut into runs. A row's
// Euclidean distances to the rows of a run are summed in order in float32, and the runs of a cluster in order in
// double.

namespace lloyd::silhouettes {

/// The rows [begin, end) of the sorted rows.
struct RowSpan {
    std::uint32_t begin = 0, end = 0;

    LLOYD_PORTABLE std::uint32_t size() const { return end - begin; }
    LLOYD_PORTABLE bool holds(std::size_t row) const { return row >= begin && row < end; }
};

/// A run ends with its cluster, or at a multiple of `mostRows`.
struct Run {
    static constexpr std::uint32_t mostRows = 128;

    RowSpan rows, cluster;
};

/// What is known of one row while the clusters go by. It starts as all zeros.
struct MeanDistances {
    double sum;          ///< Of the distances to the cluster that is going by.
    double own, nearest; ///< The means for the rest of its own cluster and for the nearest other.
    bool hasOwn, hasNearest;

    LLOYD_PORTABLE void addCluster(std::size_t row, RowSpan cluster, double distances) {
        if (!cluster.holds(row)) {
            const double mean = distances / cluster.size();
            if (!hasNearest || mean < nearest) nearest = mean;
            hasNearest = true;
        } else if (cluster.size() > 1) {
            own = distances / (cluster.size() - 1);
            hasOwn = true;
        }
    }

    LLOYD_PORTABLE void addRun(std::size_t row, const Run& run, float distances) {
        sum += distances;
        if (run.rows.end < run.cluster.end) return;
        addCluster(row, run.cluster, sum);
        sum = 0;
    }

    double silhouette() const { return hasOwn && nearest != own ? (nearest - own) / std::fmax(nearest, own) : 0; }
};

/// A cluster under the distance 1 - cosine, which between unit rows is half the squared distance. Squared distances to
/// a group of rows follow from its mean and its scatter, so no pairs are needed.
struct Ball {
    RowSpan rows;
    double scatter = 0; ///< The summed squared distances of its rows to their mean.

    /// Returns a row's summed distances to the cluster. `square` is its `preciseDistance` to the mean.
    LLOYD_PORTABLE double distancesFrom(double square) const { return (rows.size() * square + scatter) / 2; }
};

struct Balls {
    std::vector<Ball> each;
    std::vector<double> means; ///< Row-major.
};

} // namespace lloyd::silhouettes
