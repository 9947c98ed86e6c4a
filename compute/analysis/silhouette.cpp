#include "compute/analysis/silhouette.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/methods/kmeans/cpu/vector_loops.h"
#include "compute/methods/kmeans/rules/seed_tiles.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace lloyd {
namespace {

/// The points whose pairs take two cores some tenths of a second: 32,000 in 2-D.
std::size_t mostPointsFor(std::size_t columns) {
    return std::max<std::size_t>(2000, static_cast<std::size_t>(std::sqrt(8.192e9 / static_cast<double>(columns + 6))));
}

/// Lays the weights end to end, cuts them in `count` equal parts, and takes one place at random from each. So where
/// `count` is the total weight, every row comes as often as its weight says.
std::vector<std::size_t> sampleRows(const Points& points, std::size_t count, Random random) {
    const PointsInfo& info = points.info();
    std::vector<std::size_t> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t begin = i * info.totalWeight / count, end = (i + 1) * info.totalWeight / count;
        places[i] = begin + random.bits(i) % (end - begin);
    }
    if (!info.weighted) return places;

    // Before any seed, a row's chance is its weight. It may be rounded, so places past the end fall to the last row.
    std::vector<std::size_t> tiles(divideUp(info.rows, seedTileRows));
    std::iota(tiles.begin(), tiles.end(), 0);
    const std::vector<float> weights = points.makeSeedDistances()->chances(tiles, {});
    std::size_t row = 0;
    auto reached = static_cast<std::uint64_t>(weights[0]);
    for (std::size_t& place : places) {
        while (reached <= place && row + 1 < info.rows) reached += static_cast<std::uint64_t>(weights[++row]);
        place = row;
    }
    return places;
}

/// Some row-major rows, in the given order, as columns.
class Columns {
public:
    Columns(std::span<const float> rows, int columns, std::span<const std::size_t> order, Pacer& pacer)
        : m_values(paddedRows(order.size()) * columns),
          m_view{
              .values = m_values.data(), .rows = order.size(), .stride = paddedRows(order.size()), .columns = columns} {
        parallelFor(m_view.stride, rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
            for (int j = 0; j < columns; ++j)
                for (std::size_t i = begin; i < end; ++i)
                    m_values[j * m_view.stride + i] = i < order.size() ? rows[order[i] * columns + j] : 0;
        });
    }

    const PointsView& view() const { return m_view; }

private:
    Buffer<float> m_values;
    PointsView m_view;
};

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

/// Each row's silhouette. Cluster c is the rows from `starts[c]` up to the next.
std::vector<double> score(const PointsView& sorted, std::span<const std::size_t> starts, Pacer& pacer) {
    std::vector<double> own(sorted.rows, -1); // Stays so for a point that is alone.
    std::vector<double> nearest(sorted.rows, INFINITY);
    for (std::size_t cluster = 0; cluster + 1 < starts.size(); ++cluster) {
        const std::size_t begin = starts[cluster], end = starts[cluster + 1];
        if (begin == end) continue;
        const std::vector<double> sums = distancesTo(sorted, begin, end, pacer);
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

Silhouette::Silhouette(const Points& points, std::uint64_t seed, Pacer& pacer)
    : m_columns(static_cast<int>(points.info().columns)),
      m_count(std::min<std::size_t>(points.info().totalWeight, mostPointsFor(points.info().columns))),
      m_isSample(m_count < points.info().totalWeight) {
    const std::vector<std::size_t> sample = sampleRows(points, m_count, Random(seed).fork(ForSampling));
    const std::size_t step = (1 << 20) / m_columns;
    m_rows.reserve(m_count * m_columns);
    for (std::size_t first = 0; first < m_count; first += step) {
        const std::vector<float> rows = points.rows(std::span(sample).subspan(first, std::min(step, m_count - first)));
        m_rows.insert(m_rows.end(), rows.begin(), rows.end());
        pacer.poll();
    }
}

std::optional<PointSilhouettes> Silhouette::valuesFor(std::span<const float> centroids, Pacer& pacer) const {
    const std::size_t clusters = centroids.size() / m_columns;
    std::vector<std::size_t> order(m_count);
    std::iota(order.begin(), order.end(), 0);
    const Columns unsorted(m_rows, m_columns, order, pacer);
    const Labels labels(paddedRows(m_count), static_cast<int>(clusters));
    parallelFor(m_count, rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        cpu::nearestCentroids(unsorted.view(), begin, end, centroids, labels.view().from(begin));
    });

    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return labels[row]; });
    if (labels[order.front()] == labels[order.back()]) return {};
    PointSilhouettes scored{{}, std::vector<std::size_t>(clusters + 1)};
    for (std::size_t row = 0; row < m_count; ++row) ++scored.starts[labels[row] + 1];
    std::partial_sum(scored.starts.begin(), scored.starts.end(), scored.starts.begin());

    scored.values = score(Columns(m_rows, m_columns, order, pacer).view(), scored.starts, pacer);
    scored.mean = std::accumulate(scored.values.begin(), scored.values.end(), 0.0) / static_cast<double>(m_count);
    return scored;
}

std::optional<double> Silhouette::meanFor(std::span<const float> centroids, Pacer& pacer) const {
    const std::optional<PointSilhouettes> scored = valuesFor(centroids, pacer);
    return scored ? std::optional(scored->mean) : std::nullopt;
}

} // namespace lloyd
