#include "compute/analysis/mean_distances.h"

#include "compute/backend/row_sample.h"
#include "compute/core/parallel.h"
#include "compute/neighbors/pair_loops.h"

#ifdef LLOYD_WITH_CUDA
#include "compute/analysis/cuda/mean_distances.h"
#include "compute/cuda/point_store.h"
#endif

#include <algorithm>
#include <array>
#include <numeric>

namespace lloyd::silhouettes {
namespace {

/// A task measures `rowAlignment` rows against about this many values.
constexpr std::size_t valuesPerTask = 1 << 18;

/// Leaves out the clusters that have no rows.
std::vector<RowSpan> clustersOf(std::span<const std::size_t> starts) {
    std::vector<RowSpan> clusters;
    for (std::size_t c = 0; c + 1 < starts.size(); ++c)
        if (starts[c] < starts[c + 1])
            clusters.push_back({static_cast<std::uint32_t>(starts[c]), static_cast<std::uint32_t>(starts[c + 1])});
    return clusters;
}

std::vector<Run> runsOf(std::span<const RowSpan> clusters) {
    std::vector<Run> runs;
    for (const RowSpan cluster : clusters)
        for (std::uint32_t begin = cluster.begin; begin < cluster.end; begin = runs.back().rows.end)
            runs.push_back({{begin, std::min(cluster.end, begin - begin % Run::mostRows + Run::mostRows)}, cluster});
    return runs;
}

Balls ballsOf(const PointsView& sorted, std::span<const RowSpan> clusters, Pacer& pacer) {
    const auto columns = static_cast<std::size_t>(sorted.columns);
    Balls balls{{}, std::vector<double>(clusters.size() * columns)};
    std::vector<double> scatters(balls.means.size());
    parallelFor(columns, 1, pacer, [&](std::size_t j, std::size_t) {
        for (std::size_t c = 0; c < clusters.size(); ++c) {
            const std::span values(sorted.column(static_cast<int>(j)) + clusters[c].begin, clusters[c].size());
            const double mean = std::accumulate(values.begin(), values.end(), 0.0) / clusters[c].size();
            double scatter = 0;
            for (const float value : values) scatter += (value - mean) * (value - mean);
            balls.means[c * columns + j] = mean;
            scatters[c * columns + j] = scatter;
        }
    });
    for (std::size_t c = 0; c < clusters.size(); ++c) {
        const std::span own = std::span(scatters).subspan(c * columns, columns);
        balls.each.push_back({clusters[c], std::accumulate(own.begin(), own.end(), 0.0)});
    }
    return balls;
}

/// Calls `add(item, begin, end)` for each of `count` items in order, and for each block of rows. An item has `values`.
template <typename Add>
void forItemsAndBlocks(std::size_t count, std::size_t values, std::size_t rows, Pacer& pacer, Add add) {
    const std::size_t piece = divideUp(valuesPerTask, values);
    for (std::size_t first = 0; first < count; first += piece)
        parallelFor(rows, rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t item = first; item < std::min(count, first + piece); ++item) add(item, begin, end);
        });
}

void measureRuns(const PointsView& sorted, std::span<const Run> runs, std::span<MeanDistances> known, Pacer& pacer) {
    forItemsAndBlocks(runs.size(), std::size_t{Run::mostRows} * sorted.columns, sorted.rows, pacer,
                      [&](std::size_t i, std::size_t begin, std::size_t end) {
                          std::array<float, rowAlignment> sums{};
                          cpu::sumDistances(sorted, begin, runs[i].rows.begin, runs[i].rows.end, sums.data());
                          for (std::size_t row = begin; row < end; ++row)
                              known[row].addRun(row, runs[i], sums[row - begin]);
                      });
}

void measureBalls(const PointsView& sorted, const Balls& balls, std::span<MeanDistances> known, Pacer& pacer) {
    const auto add = [&](std::size_t c, std::size_t begin, std::size_t end) {
        std::array<double, rowAlignment> squares{};
        for (int j = 0; j < sorted.columns; ++j) {
            const float* values = sorted.column(j) + begin;
            const double mean = balls.means[c * sorted.columns + j];
            for (std::size_t i = 0; i < rowAlignment; ++i) squares[i] += (values[i] - mean) * (values[i] - mean);
        }
        for (std::size_t row = begin; row < end; ++row)
            known[row].addCluster(row, balls.each[c].rows, balls.each[c].distancesFrom(squares[row - begin]));
    };
    forItemsAndBlocks(balls.each.size(), std::size_t{8} * sorted.columns, sorted.rows, pacer, add);
}

} // namespace

std::vector<MeanDistances> meanDistances(const Points& points, std::span<const std::size_t> order,
                                         std::span<const std::size_t> starts, bool byCosine, Pacer& pacer) {
    const std::vector<RowSpan> clusters = clustersOf(starts);
    std::vector<MeanDistances> known(order.size());
#ifdef LLOYD_WITH_CUDA
    if (const cuda::PointStore* store = points.onDevice()) {
        const RowSample sample =
            store->host.owner ? RowSample(store->host.view, order, pacer) : RowSample(points, order, pacer);
        if (byCosine)
            cuda::measureBalls(*store->context, sample.view(), ballsOf(sample.view(), clusters, pacer), known, pacer);
        else
            cuda::measureRuns(*store->context, sample.view(), runsOf(clusters), known, pacer);
        return known;
    }
#endif
    const RowSample sample(*points.onHost(), order, pacer);
    if (byCosine)
        measureBalls(sample.view(), ballsOf(sample.view(), clusters, pacer), known, pacer);
    else
        measureRuns(sample.view(), runsOf(clusters), known, pacer);
    return known;
}

} // namespace lloyd::silhouettes
