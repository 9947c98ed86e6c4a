#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"
#include "compute/data/points_info.h"

#include <span>
#include <vector>

namespace lloyd {

/// The number of 64-bit words in a cluster's sums: its weight, each column's coarse sum, then any fine sums.
LLOYD_PORTABLE constexpr int wordsPerCluster(int columns, int words) {
    return 1 + columns * words;
}

/// Calls `add(word, amount)` for what one coordinate of a point of `weight` contributes to its cluster.
template <typename Add>
LLOYD_PORTABLE void forEachTerm(const ColumnFormat& format, int column, int columns, int words, float value,
                                std::int64_t weight, Add&& add) {
    add(1 + column, weight * format.coarse(value));
    if (words == 2) add(1 + columns + column, weight * format.fine(value));
}

/// One coordinate of the mean of the cluster whose words start at `cluster`. Its weight must not be 0.
LLOYD_PORTABLE inline float clusterMean(const std::int64_t* cluster, const ColumnFormat& format, int column,
                                        int columns, int words) {
    return format.mean(cluster[1 + column], words == 2 ? cluster[1 + columns + column] : 0, cluster[0]);
}

/// Whether a backend must end its batch after a pass: the run has converged, or an empty cluster needs repair.
LLOYD_PORTABLE constexpr bool endsBatch(std::uint64_t moved, bool anyEmpty, bool stopEarly) {
    return anyEmpty || (stopEarly && moved == 0);
}

/// The sufficient statistics of k clusters: exact integer weights and coordinate sums. `info` must outlive them.
class ClusterSums {
public:
    ClusterSums(const PointsInfo& info, int k);

    ClusterSums copy(Pacer& pacer) const;

    int clusters() const { return static_cast<int>(m_words.size() / m_stride); }
    std::span<const std::int64_t> words() const { return m_words; }

    std::uint64_t weight(int cluster) const { return static_cast<std::uint64_t>(m_words[cluster * m_stride]); }

    /// Whether any cluster but the first `locked` has no weight.
    bool anyEmpty(int locked) const;

    /// Adds `changes` to `words()`, starting at index `first`.
    void add(std::span<const std::int64_t> changes, std::size_t first = 0);

    void move(std::span<const float> point, std::uint64_t weight, int from, int to);

    /// The update step: returns each cluster's mean. Empty clusters and the first `locked` keep their `centroids`.
    std::vector<float> means(std::span<const float> centroids, int locked, Pacer& pacer) const;

    /// The inertia of these clusters about `centroids`, from the moments alone. It differs from the sum of the float32
    /// distances only by their rounding.
    double inertia(std::span<const float> centroids, Pacer& pacer) const;

private:
    template <typename Visit>
    void forEachCluster(Pacer& pacer, Visit visit) const;

    double carefulInertia(std::span<const float> centroids, Pacer& pacer) const;

    const PointsInfo* m_info;
    std::size_t m_stride;
    Buffer<std::int64_t> m_words;
};

} // namespace lloyd
