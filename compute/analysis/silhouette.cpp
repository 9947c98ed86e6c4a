#include "compute/analysis/silhouette.h"

#include "compute/backend/row_sample.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/neighbors/pair_loops.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace lloyd {
namespace {

/// Returns how many points two cores can score in some tenths of a second: 32,000 in 2-D.
std::size_t mostPointsFor(std::size_t columns) {
    return std::max<std::size_t>(2000, static_cast<std::size_t>(std::sqrt(8.192e9 / static_cast<double>(columns + 6))));
}

/// Lays the weights end to end, cuts them in `count` equal parts, and takes one place at random from each. So where
/// `count` is the total weight, every row comes as often as its weight says.
std::vector<std::size_t> sampleRows(const Points& points, std::size_t count, Random random, Pacer& pacer) {
    const PointsInfo& info = points.info();
    std::vector<std::size_t> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t begin = i * info.totalWeight / count, end = (i + 1) * info.totalWeight / count;
        places[i] = begin + random.bits(i) % (end - begin);
    }
    if (!info.weighted) return places;

    const Buffer<std::uint32_t> weights = points.weights(pacer);
    std::size_t row = 0;
    std::uint64_t reached = weights[0];
    for (std::size_t& place : places) {
        while (reached <= place) reached += weights[++row];
        place = row;
    }
    return places;
}

/// Each row's summed distance to the rows in [begin, end). Wide rows are taken a few at a time, for the pacer's sake.
std::vector<double> distancesTo(const PointsView& points, std::size_t begin, std::size_t end, Pacer& pacer) {
    const std::size_t piece = divideUp(std::size_t{1} << 18, static_cast<std::size_t>(points.columns));
    std::vector<double> totals(points.stride);
    for (; begin < end; begin += piece)
        parallelFor(points.stride, rowAlignment, pacer, [&](std::size_t first, std::size_t) {
            std::array<double, rowAlignment> sums{};
            cpu::sumDistances(points, first, begin, std::min(end, begin + piece), sums.data());
            for (std::size_t i = 0; i < rowAlignment; ++i) totals[first + i] += sums[i];
        });
    return totals;
}

/// The same for the distance 1 - cosine, which between unit rows is half the squared distance. Squared distances to a
/// group of rows follow from its mean and its scatter.
std::vector<double> cosineDistancesTo(const PointsView& points, std::size_t begin, std::size_t end, Pacer& pacer) {
    const auto count = static_cast<double>(end - begin);
    std::vector<double> totals(points.rows);
    for (int j = 0; j < points.columns; ++j) {
        const float* column = points.column(j);
        const double mean = std::accumulate(column + begin, column + end, 0.0) / count;
        for (std::size_t row = 0; row < points.rows; ++row) totals[row] += (column[row] - mean) * (column[row] - mean);
        pacer.poll();
    }
    const double scatter = std::accumulate(totals.data() + begin, totals.data() + end, 0.0);
    for (double& total : totals) total = (count * total + scatter) / 2;
    return totals;
}

/// Each row's silhouette. Cluster c is the rows from `starts[c]` up to the next.
std::vector<double> score(const PointsView& sorted, std::span<const std::size_t> starts, bool byCosine, Pacer& pacer) {
    std::vector<double> own(sorted.rows, -1); // A point that is alone in its cluster keeps the -1.
    std::vector<double> nearest(sorted.rows, INFINITY);
    for (std::size_t cluster = 0; cluster + 1 < starts.size(); ++cluster) {
        const std::size_t begin = starts[cluster], end = starts[cluster + 1];
        if (begin == end) continue;
        const std::vector<double> sums = (byCosine ? cosineDistancesTo : distancesTo)(sorted, begin, end, pacer);
        for (std::size_t i = 0; i < sorted.rows; ++i) {
            if (i < begin || i >= end)
                nearest[i] = std::min(nearest[i], sums[i] / static_cast<double>(end - begin));
            else if (end - begin > 1)
                own[i] = sums[i] / static_cast<double>(end - begin - 1);
        }
    }
    for (std::size_t i = 0; i < sorted.rows; ++i)
        own[i] = own[i] >= 0 && nearest[i] != own[i] ? (nearest[i] - own[i]) / std::max(nearest[i], own[i]) : 0;
    return own;
}

} // namespace

Silhouette::Silhouette(const Points& points, std::uint64_t seed, Pacer& pacer, bool byCosine)
    : m_points(&points),
      m_byCosine(byCosine),
      m_rows(sampleRows(points, std::min<std::size_t>(points.info().totalWeight, mostPointsFor(points.info().columns)),
                        Random(seed).fork(ForSampling), pacer)) {}

std::optional<PointSilhouettes> Silhouette::valuesFor(const Clusters& clusters, Pacer& pacer) const {
    const Labels labels = clusters.labelsAt(*m_points, m_rows, pacer);
    PointSilhouettes scored{{}, std::vector<std::size_t>(clusters.count() + 1)};
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        if (labels[i] == clusters.count()) continue; // Noise is not a cluster.
        order.push_back(i);
        ++scored.starts[labels[i] + 1];
    }
    std::partial_sum(scored.starts.begin(), scored.starts.end(), scored.starts.begin());
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return labels[i]; });
    if (order.empty() || labels[order.front()] == labels[order.back()]) return {};

    for (std::size_t& i : order) i = m_rows[i];
    scored.values = score(RowSample(*m_points, order, pacer).view(), scored.starts, m_byCosine, pacer);
    scored.mean = std::accumulate(scored.values.begin(), scored.values.end(), 0.0) / static_cast<double>(order.size());
    return scored;
}

std::optional<double> Silhouette::meanFor(const Clusters& clusters, Pacer& pacer) const {
    const std::optional<PointSilhouettes> scored = valuesFor(clusters, pacer);
    return scored ? std::optional(scored->mean) : std::nullopt;
}

} // namespace lloyd
