#include "compute/methods/kmeans/breath.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/core/squared_distance.h"
#include "compute/methods/kmeans/centroids.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// The clusters of a run as masses at their centroids.
class Masses {
public:
    Masses(const Clustering& run, int locked, Pacer& pacer)
        : m_pacer(pacer),
          m_centroids{copyOf(run.centroids->centers, pacer), run.centroids->ids},
          m_weights(run.sizes),
          m_locked(locked),
          m_gone(run.sizes.size()),
          m_columns(m_centroids.centers.size() / m_weights.size()),
          m_merges(m_weights.size()) {}

    void mergeDownTo(int count) {
        std::vector<std::size_t> stale(m_merges.size());
        std::iota(stale.begin(), stale.end(), 0);
        for (int left = m_centroids.count(); left > count; --left) {
            findMerges(stale);
            const auto from =
                static_cast<std::size_t>(std::ranges::min_element(m_merges, {}, &Merge::cost) - m_merges.begin());
            const std::size_t into = m_merges[from].into;
            merge(from, into);
            // A cluster that was split and is whole again keeps its id, and so its colour.
            if (from < into && into >= static_cast<std::size_t>(count))
                std::swap(m_centroids.ids[from], m_centroids.ids[into]);
            // Merging never brings a cluster nearer to a third, so only the merges that involved these two are stale.
            stale.clear();
            for (std::size_t cluster = 0; cluster < m_merges.size(); ++cluster)
                if (cluster == from || cluster == into || m_merges[cluster].into == from ||
                    m_merges[cluster].into == into)
                    stale.push_back(cluster);
        }
    }

    Centroids survivors() const {
        return subsetOf(m_centroids, m_pacer, [this](int cluster) { return !m_gone[cluster]; });
    }

private:
    struct Merge {
        double cost = INFINITY;
        std::size_t into = 0;
    };

    bool isLocked(std::size_t cluster) const { return cluster < static_cast<std::size_t>(m_locked); }

    /// Returns the fraction of the way that centroid `into` would move towards `from` in a merge.
    double pull(std::size_t from, std::size_t into) const {
        return isLocked(into) || m_weights[from] == 0 ? 0 : m_weights[from] / (m_weights[from] + m_weights[into]);
    }

    void findMerges(std::span<const std::size_t> clusters) {
        constexpr std::size_t valuesPerThread = 1 << 16;
        for (const std::size_t from : clusters) m_merges[from] = {};
        inPieces(m_merges.size(), m_columns, m_pacer, [&](std::size_t first, std::size_t last) {
            const std::size_t grain = divideUp(valuesPerThread, (last - first) * (m_columns + 8));
            parallelFor(clusters.size(), grain, m_pacer, [&](std::size_t begin, std::size_t end) {
                for (const std::size_t from : clusters.subspan(begin, end - begin)) tryMerges(from, first, last);
            });
        });
    }

    /// Updates the cheapest merge of cluster `from` by trying each cluster in [first, last).
    void tryMerges(std::size_t from, std::size_t first, std::size_t last) {
        if (isLocked(from) || m_gone[from]) return;
        for (std::size_t into = first; into < last; ++into) {
            // The lighter cluster of a pair is the one that is removed.
            if (into == from || m_gone[into] || (!isLocked(into) && m_weights[into] < m_weights[from])) continue;
            const std::span values(m_centroids.centers);
            const double apart = squaredDistance(values.subspan(from * m_columns, m_columns),
                                                 values.subspan(into * m_columns, m_columns));
            if (const double cost = m_weights[from] * (1 - pull(from, into)) * apart; cost < m_merges[from].cost)
                m_merges[from] = {cost, into};
        }
    }

    void merge(std::size_t from, std::size_t into) {
        for (std::size_t j = 0; j < m_columns; ++j) {
            float& value = m_centroids.centers[into * m_columns + j];
            value = static_cast<float>(value +
                                       pull(from, into) * (double{m_centroids.centers[from * m_columns + j]} - value));
        }
        m_weights[into] += m_weights[from];
        m_gone[from] = true;
    }

    Pacer& m_pacer;
    Centroids m_centroids;
    std::vector<double> m_weights;
    int m_locked;
    std::vector<bool> m_gone;
    std::size_t m_columns;
    std::vector<Merge> m_merges; ///< The cheapest merge that removes each cluster.
};

/// Chooses a cluster to split, and zeroes its error so that it is not chosen again.
std::size_t takeCluster(std::vector<std::int64_t>& errors, bool adventurous, std::uint64_t bits) {
    auto chosen = std::ranges::max_element(errors);
    if (adventurous) {
        auto ticket =
            static_cast<std::int64_t>(bits % static_cast<std::uint64_t>(std::reduce(errors.begin(), errors.end())));
        for (chosen = errors.begin(); ticket >= *chosen; ++chosen) ticket -= *chosen;
    }
    *chosen = 0;
    return static_cast<std::size_t>(chosen - errors.begin());
}

} // namespace

Centroids withAdded(const Points& points, const Clustering& run, int count, bool adventurous, Random random,
                    Pacer& pacer) {
    const PointsInfo& info = points.info();
    const double inertia = run.engineInertia;
    std::vector<std::int64_t> errors = run.assignment->clusterErrors(run.centroids->centers, 0x1p60 / inertia, pacer);
    const double nudge = 0.02 * std::sqrt(inertia / static_cast<double>(info.totalWeight * info.columns));

    Centroids more{copyOf(run.centroids->centers, pacer, count * info.columns), run.centroids->ids};
    for (int added = 0; added < count && std::ranges::max(errors) > 0; ++added) {
        const Random own = random.fork(added);
        const std::size_t cluster = takeCluster(errors, adventurous, own.bits(0));
        for (std::size_t j = 0; j < info.columns; ++j)
            more.centers.push_back(
                static_cast<float>(more.centers[cluster * info.columns + j] + nudge * (2 * own.uniform(1 + j) - 1)));
        more.ids.push_back(unusedId(more.ids));
        pacer.poll();
    }
    return more;
}

Centroids withRemoved(const Clustering& run, int count, int locked, Pacer& pacer) {
    Masses masses(run, locked, pacer);
    masses.mergeDownTo(count);
    return masses.survivors();
}

} // namespace lloyd
