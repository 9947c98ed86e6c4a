#include "compute/methods/kmeans/cuda/kernels/far_search.h"

#include "compute/methods/kmeans/cuda/kernels/wide_batch.cuh"

namespace lloyd::cuda {
namespace {

__device__ float coordinateOf(const Batch& batch, int cluster, int column) {
    return batch.centroids[groupedIndex(cluster, column, batch.points.columns)];
}

/// Lists the far points. All other rows have their nearest centroid, so a row is far exactly if it is far from its own.
__global__ void listKernel(const Batch batch, RowRange range, std::uint32_t* rows, std::uint32_t* count) {
    for (std::size_t row = range.begin + threadInGrid(); row < range.end; row += threadsInGrid()) {
        const int label = batch.labels[row];
        float distance = 0;
        for (int j = 0; j < batch.points.columns; ++j) {
            const float difference = batch.points.at(row, j) - coordinateOf(batch, label, j);
            distance = fmaf(difference, difference, distance);
        }
        if (distance > farDistance) rows[atomicAdd(count, 1)] = static_cast<std::uint32_t>(row);
    }
}

__global__ void searchKernel(const Batch batch, const FarSearch search, std::size_t first, std::size_t count) {
    for (std::size_t task = first + threadInGrid(); task < first + count; task += threadsInGrid()) {
        const std::size_t row = search.rows[task % search.rowCount];
        const int begin = static_cast<int>(task / search.rowCount) * search.sliceCentroids;
        FarCandidate nearest{INFINITY, begin};
        for (int cluster = begin; cluster < min(batch.k, begin + search.sliceCentroids); ++cluster) {
            const double distance =
                batch.points.preciseDistance(row, [&](int j) { return coordinateOf(batch, cluster, j); });
            if (distance < nearest.distance) nearest = {distance, cluster};
        }
        search.candidates[task] = nearest;
    }
}

__global__ void moveKernel(const Batch batch, const FarSearch search) {
    __shared__ std::uint32_t memory[2048];
    const PointsView& points = batch.points;
    const PassLog& log = batch.log;
    const BlockSums changes(memory, sizeof memory, log.sumWords + PassLog::Moved + 1, log.changes(0));
    const std::size_t stride = wordsPerCluster(points.columns, points.words);
    for (std::size_t i = threadInGrid(); i < search.rowCount; i += threadsInGrid()) {
        FarCandidate nearest = search.candidates[i];
        for (std::size_t task = i + search.rowCount; task < search.tasks(); task += search.rowCount)
            if (search.candidates[task].distance < nearest.distance) nearest = search.candidates[task];

        const std::size_t row = search.rows[i];
        const int before = batch.labels[row];
        if (before == nearest.cluster) continue;
        batch.labels.set(row, nearest.cluster);
        if (!log.keepsSums()) continue;
        const auto transfer = [&](int word, std::int64_t amount) {
            changes.add(nearest.cluster * stride + word, amount);
            changes.add(before * stride + word, -amount);
        };
        const std::uint32_t weight = points.weight(row);
        changes.add(log.sumWords + PassLog::Moved, max(weight, 1U));
        transfer(0, weight);
        for (int j = 0; j < points.columns; ++j)
            forEachTerm(points.formats[j], j, points.columns, points.words, points.at(row, j), weight, transfer);
    }
    changes.flush();
}

} // namespace

void listFarRows(const Queue& queue, const Batch& batch, RowRange range, std::uint32_t* rows, std::uint32_t* count) {
    launch(queue, range.size(), listKernel, batch, range, rows, count);
}

void searchFarRows(const Queue& queue, const Batch& batch, const FarSearch& search, std::size_t first,
                   std::size_t count) {
    launch(queue, count, searchKernel, batch, search, first, count);
}

void moveFarRows(const Queue& queue, const Batch& batch, const FarSearch& search) {
    launch(queue, search.rowCount, moveKernel, batch, search);
}

} // namespace lloyd::cuda
