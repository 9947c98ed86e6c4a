#include "compute/methods/kmeans/cpu/sliced_search.h"

#include "compute/core/parallel.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/methods/kmeans/cpu/vector_loops.h"

#include <algorithm>
#include <vector>

namespace lloyd::cpu {
namespace {

/// Both sizes count centroid coordinates, that is, centroids times columns.
constexpr std::size_t mostUnsliced = 1 << 22, sliceSize = 1 << 20;

} // namespace

bool needsSlices(const PointsView& points, int k) {
    return static_cast<std::size_t>(k) * points.columns > mostUnsliced;
}

void searchInSlices(const PointsView& points, std::span<const float> centroids, LabelsView out, Pacer& pacer) {
    const std::size_t columns = points.columns, k = centroids.size() / columns, most = divideUp(sliceSize, columns);
    std::vector<float> least(points.rows, INFINITY);
    for (std::size_t first = 0; first < k; first += most) {
        const std::span slice = centroids.subspan(first * columns, std::min(most, k - first) * columns);
        parallelFor(points.rows, rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
            PointsView block = points;
            block.values += begin;
            std::uint16_t found[rowAlignment] = {};
            float distances[rowAlignment];
            const LabelsView labels{reinterpret_cast<std::uint8_t*>(found), true};
            nearestCentroids(block, 0, end - begin, slice, labels);
            labelledDistances(block, 0, end - begin, slice, labels, distances);
            for (std::size_t row = begin; row < end; ++row) {
                if (distances[row - begin] >= least[row]) continue;
                least[row] = distances[row - begin];
                out.set(row, static_cast<int>(first + found[row - begin]));
            }
        });
    }

    std::vector<std::size_t> far;
    for (std::size_t row = 0; row < points.rows; ++row)
        if (least[row] > farDistance) far.push_back(row);
    const auto coordinate = [&](int cluster, int j) { return centroids[cluster * columns + j]; };
    parallelFor(far.size(), 1, pacer, [&](std::size_t i, std::size_t) {
        out.set(far[i], points.nearestInDouble(far[i], static_cast<int>(k), coordinate));
    });
}

} // namespace lloyd::cpu
