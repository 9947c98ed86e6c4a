#include "compute/analysis/examples.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace lloyd {
namespace {

constexpr std::size_t rowsPerPoll = 1 << 16;

/// Each row's squared distance to its cluster's mean. It goes column by column, so that it needs no table of all the
/// means, and each column is summed in row order, so that the result does not depend on the threads.
std::vector<double> distancesToMeans(const PointsView& points, const Partition& partition, Pacer& pacer) {
    const LabelsView labels = partition.labels.view();
    const std::vector<double> sizes = partition.sizes(pacer);
    std::vector<double> distances(points.rows);
    for (int column = 0; column < points.columns; ++column) {
        const float* values = points.column(column);
        std::vector<double> means(sizes.size());
        for (std::size_t row = 0; row < points.rows; ++row) {
            if (row % rowsPerPoll == 0) pacer.poll();
            means[labels[row]] += values[row];
        }
        std::ranges::transform(means, sizes, means.begin(),
                               [](double sum, double size) { return sum / std::max(size, 1.0); });
        parallelFor(points.rows, rowsPerPoll, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) {
                const double difference = values[row] - means[labels[row]];
                distances[row] += difference * difference;
            }
        });
    }
    return distances;
}

/// The lesser of two is the more typical row.
using Rank = std::tuple<long, double, std::size_t>;

/// Keeps the `count` ranks that come first by `before`, in a heap that has the last of them on top.
template <typename Before>
void offer(std::vector<Rank>& heap, const Rank& rank, std::size_t count, Before before) {
    if (heap.size() == count) {
        if (count == 0 || !before(rank, heap.front())) return;
        std::ranges::pop_heap(heap, before);
        heap.pop_back();
    }
    heap.push_back(rank);
    std::ranges::push_heap(heap, before);
}

template <typename Before>
std::vector<std::size_t> rowsOf(std::vector<Rank>& heap, Before before) {
    std::ranges::sort_heap(heap, before);
    std::vector<std::size_t> rows(heap.size());
    std::ranges::transform(heap, rows.begin(), [](const Rank& rank) { return std::get<2>(rank); });
    return rows;
}

} // namespace

std::vector<ClusterExamples> examplesOf(const PointsView& points, const Partition& partition, std::size_t count,
                                        Pacer& pacer) {
    const std::vector<double> distances = distancesToMeans(points, partition, pacer);
    std::vector<std::vector<Rank>> typical(partition.clusters), unusual(partition.clusters);
    for (std::size_t row = 0; row < points.rows; ++row) {
        if (row % rowsPerPoll == 0) pacer.poll();
        const int cluster = partition.clusterOf(row);
        if (cluster < 0) continue;
        const long strength = partition.strengths.name ? std::lround(100 * partition.strengths.values[row]) : 0;
        const Rank rank{-strength, distances[row], row};
        offer(typical[cluster], rank, count, std::less());
        offer(unusual[cluster], rank, count, std::greater());
    }
    std::vector<ClusterExamples> examples(partition.clusters);
    for (std::size_t cluster = 0; cluster < examples.size(); ++cluster)
        examples[cluster] = {rowsOf(typical[cluster], std::less()), rowsOf(unusual[cluster], std::greater())};
    return examples;
}

} // namespace lloyd
