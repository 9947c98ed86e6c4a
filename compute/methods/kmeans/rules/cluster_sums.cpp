#include "compute/methods/kmeans/rules/cluster_sums.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// The grain of the parallel loops. On one thread, the host's share of a large pass would outlast the GPU's.
constexpr std::size_t wordsPerThread = 16 << 10;

} // namespace

ClusterSums::ClusterSums(const PointsInfo& info, int k)
    : m_info(&info),
      m_stride(wordsPerCluster(static_cast<int>(info.columns), info.words)),
      m_words(Buffer<std::int64_t>::zeros(k * m_stride)) {}

ClusterSums ClusterSums::copy(Pacer& pacer) const {
    ClusterSums same(*m_info, clusters());
    inPieces(m_words.size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        std::copy_n(&m_words[begin], end - begin, &same.m_words[begin]);
    });
    return same;
}

template <typename Visit>
void ClusterSums::forEachCluster(Pacer& pacer, Visit visit) const {
    inPieces(clusters(), m_stride, pacer, [&](std::size_t first, std::size_t last) {
        parallelFor(last - first, divideUp(wordsPerThread, m_stride), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) visit(static_cast<int>(first + i));
        });
    });
}

bool ClusterSums::anyEmpty(int locked) const {
    for (int cluster = locked; cluster < clusters(); ++cluster)
        if (weight(cluster) == 0) return true;
    return false;
}

void ClusterSums::add(std::span<const std::int64_t> changes, std::size_t first) {
    parallelFor(changes.size(), 4 * wordsPerThread, [&](std::size_t begin, std::size_t end) {
        std::int64_t* words = &m_words[first];
        std::transform(words + begin, words + end, changes.data() + begin, words + begin, std::plus());
    });
}

void ClusterSums::move(std::span<const float> point, std::uint64_t weight, int from, int to) {
    const auto transfer = [&](int word, std::int64_t amount) {
        m_words[from * m_stride + word] -= amount;
        m_words[to * m_stride + word] += amount;
    };
    const auto columns = static_cast<int>(point.size());
    const auto amount = static_cast<std::int64_t>(weight);
    transfer(0, amount);
    for (int j = 0; j < columns; ++j)
        forEachTerm(m_info->formats[j], j, columns, m_info->words, point[j], amount, transfer);
}

std::vector<float> ClusterSums::means(std::span<const float> centroids, int locked, Pacer& pacer) const {
    const auto columns = static_cast<int>(m_info->columns);
    std::vector<float> moved = copyOf(centroids, pacer);
    forEachCluster(pacer, [&](int cluster) {
        if (cluster < locked || weight(cluster) == 0) return;
        for (int j = 0; j < columns; ++j)
            moved[cluster * m_info->columns + j] =
                clusterMean(&m_words[cluster * m_stride], m_info->formats[j], j, columns, m_info->words);
    });
    return moved;
}

// The sum of w (x - c)^2 over a cluster is that of w x^2, plus c (c W - 2 S) for its weight W and sum S.

double ClusterSums::inertia(std::span<const float> centroids, Pacer& pacer) const {
    const std::size_t columns = m_info->columns;
    std::vector<double> parts(clusters());
    forEachCluster(pacer, [&](int cluster) {
        const std::int64_t* words = &m_words[cluster * m_stride];
        double part = 0;
        for (std::size_t j = 0; j < columns; ++j) {
            const double centroid = centroids[cluster * columns + j];
            const double sum = m_info->formats[j].sum(words[1 + j], m_info->words == 2 ? words[1 + columns + j] : 0);
            part += centroid * (centroid * static_cast<double>(words[0]) - 2 * sum);
        }
        parts[cluster] = part;
    });
    const double total = std::accumulate(parts.begin(), parts.end(), m_info->sumOfSquares.value());
    // Doubles are enough unless the terms cancel to a millionth, as they do beside a far outlier.
    return total > 1e-6 * m_info->sumOfSquares.value() ? total : carefulInertia(centroids, pacer);
}

double ClusterSums::carefulInertia(std::span<const float> centroids, Pacer& pacer) const {
    const std::size_t columns = m_info->columns;
    DoubleDouble total = m_info->sumOfSquares;
    const auto add = [&](std::size_t cluster) {
        const std::int64_t* words = &m_words[cluster * m_stride];
        for (std::size_t j = 0; j < columns; ++j) {
            const ColumnFormat& format = m_info->formats[j];
            const double centroid = centroids[cluster * columns + j];
            const DoubleDouble coarse = DoubleDouble::of(words[1 + j]);
            DoubleDouble factor = DoubleDouble::product(centroid, static_cast<double>(words[0]));
            factor += {-2 * format.coarseQuantum * coarse.high, -2 * format.coarseQuantum * coarse.low};
            if (m_info->words == 2) factor += DoubleDouble::of(words[1 + columns + j]) * (-2 * format.fineQuantum);
            total += factor * centroid;
        }
    };
    constexpr std::size_t costOfCare = 8;
    inPieces(clusters(), costOfCare * m_stride, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cluster = begin; cluster < end; ++cluster) add(cluster);
    });
    return std::max(0.0, total.value());
}

} // namespace lloyd
