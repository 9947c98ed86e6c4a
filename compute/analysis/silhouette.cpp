#include "compute/analysis/silhouette.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/cpu/search_loops.h"
#include "compute/cpu/vector_loops.h"
#include "compute/kmeans/seed_tiles.h"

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
    Columns(std::span<const float> rows, int columns, std::span<const std::size_t> order)
        : m_values(paddedRows(order.size()) * columns),
          m_view{
              .values = m_values.data(), .rows = order.size(), .stride = paddedRows(order.size()), .columns = columns} {
        std::ranges::fill(m_values, 0.0F);
        for (std::size_t i = 0; i < order.size(); ++i)
            for (int j = 0; j < columns; ++j) m_values[j * m_view.stride + i] = rows[order[i] * columns + j];
    }

    const PointsView& view() const { return m_view; }

private:
    Buffer<float> m_values;
    PointsView m_view;
};

/// The silhouettes of up to `rowAlignment` rows from `first`. Cluster c is the rows from `starts[c]` up to the next.
void score(const PointsView& sorted, std::size_t first, std::span<const std::size_t> starts, std::span<double> out) {
    std::array<double, rowAlignment> own{}, nearest{}, sums{};
    own.fill(-1); // Stays so for a point that is alone.
    nearest.fill(INFINITY);
    for (std::size_t cluster = 0; cluster + 1 < starts.size(); ++cluster) {
        const std::size_t begin = starts[cluster], end = starts[cluster + 1];
        if (begin == end) continue;
        cpu::sumDistances(sorted, first, begin, end, sums.data());
        for (std::size_t i = 0; i < rowAlignment; ++i) {
            if (first + i < begin || first + i >= end)
                nearest[i] = std::min(nearest[i], sums[i] / static_cast<double>(end - begin));
            else if (end - begin > 1)
                own[i] = sums[i] / static_cast<double>(end - begin - 1);
        }
    }
    for (std::size_t i = 0; i < out.size(); ++i)
        out[i] = own[i] >= 0 && nearest[i] != own[i] ? (nearest[i] - own[i]) / std::max(nearest[i], own[i]) : 0;
}

} // namespace

Silhouette::Silhouette(const Points& points, std::uint64_t seed, Pacer& pacer)
    : m_columns(static_cast<int>(points.info().columns)),
      m_count(std::min<std::size_t>(points.info().totalWeight, mostPointsFor(points.info().columns))),
      m_isSample(m_count < points.info().totalWeight),
      m_rows(points.rows(sampleRows(points, m_count, Random(seed).fork(ForSampling)))) {
    pacer.poll();
}

std::optional<PointSilhouettes> Silhouette::valuesFor(std::span<const float> centroids, Pacer& pacer) const {
    const std::size_t clusters = centroids.size() / m_columns;
    std::vector<std::size_t> order(m_count);
    std::iota(order.begin(), order.end(), 0);
    const Columns unsorted(m_rows, m_columns, order);
    const Labels labels(paddedRows(m_count), static_cast<int>(clusters));
    parallelFor(m_count, rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        cpu::nearestCentroids(unsorted.view(), begin, end, centroids, labels.view().from(begin));
    });

    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return labels[row]; });
    if (labels[order.front()] == labels[order.back()]) return {};
    PointSilhouettes scored{std::vector<double>(m_count), std::vector<std::size_t>(clusters + 1)};
    for (std::size_t row = 0; row < m_count; ++row) ++scored.starts[labels[row] + 1];
    std::partial_sum(scored.starts.begin(), scored.starts.end(), scored.starts.begin());

    const Columns sorted(m_rows, m_columns, order);
    std::vector<double> sums(divideUp(m_count, rowAlignment));
    parallelFor(m_count, rowAlignment, pacer, [&](std::size_t first, std::size_t end) {
        const std::span values = std::span(scored.values).subspan(first, end - first);
        score(sorted.view(), first, scored.starts, values);
        sums[first / rowAlignment] = std::accumulate(values.begin(), values.end(), 0.0);
    });
    scored.mean = std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(m_count);
    return scored;
}

std::optional<double> Silhouette::meanFor(std::span<const float> centroids, Pacer& pacer) const {
    const std::optional<PointSilhouettes> scored = valuesFor(centroids, pacer);
    return scored ? std::optional(scored->mean) : std::nullopt;
}

} // namespace lloyd
