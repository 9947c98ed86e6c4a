#include "compute/cuda/kernels/wide_passes.h"

#include "compute/cuda/kernels/wide_batch.cuh"

namespace lloyd::cuda {
namespace {

constexpr int wideThreads = 128;
constexpr int wideBlocksPerMultiprocessor = 4;
constexpr int changeBytes = 40 << 10;

template <typename Label>
__device__ LabelQuad<Label> nearestOf(const Batch& batch, std::size_t row) {
    int labels[quadRows] = {};
    const PointsView& points = batch.points;
    float least[quadRows] = {INFINITY, INFINITY, INFINITY, INFINITY};
    const float* centroids = batch.centroids;
    for (int first = 0; first < batch.k; first += centroidGroup) {
        float distances[centroidGroup][quadRows] = {};
        const float* column = points.values + row;
#pragma unroll 2
        for (int j = 0; j < points.columns; ++j, column += points.stride, centroids += centroidGroup) {
            const Quad rows = Quad::load(column);
#pragma unroll
            for (int g = 0; g < centroidGroup; g += 4) {
                const Quad four = Quad::load(centroids + g);
#pragma unroll
                for (int c = 0; c < 4; ++c) {
#pragma unroll
                    for (int i = 0; i < quadRows; ++i) {
                        const float difference = rows.value[i] - four.value[c];
                        distances[g + c][i] = fmaf(difference, difference, distances[g + c][i]);
                    }
                }
            }
        }
#pragma unroll
        for (int g = 0; g < centroidGroup; ++g) {
#pragma unroll
            for (int i = 0; i < quadRows; ++i) {
                if (distances[g][i] < least[i]) {
                    least[i] = distances[g][i];
                    labels[i] = first + g;
                }
            }
        }
    }
    return settled<Label>(points, row, batch.k, least, labels,
                          [&](int c, int j) { return batch.centroids[groupedIndex(c, j, points.columns)]; });
}

template <typename Label>
__global__ void __launch_bounds__(wideThreads, wideBlocksPerMultiprocessor)
    assignWideKernel(const Batch batch, int pass, RowRange range) {
    extern __shared__ std::uint32_t changeMemory[];
    const PassLog& log = batch.log;
    if (isSkipped(batch, pass)) return;
    noteStart(batch, pass, range);
    const bool shared = log.words && (log.sumWords + 1) * sizeof(std::int64_t) <= changeBytes;
    const BlockSums changes(changeMemory, shared ? changeBytes : 0, log.sumWords + 1, log.changes(pass));
    const bool assigned = batch.assigned || pass > 0;

    std::uint64_t moved = 0;
    forEachQuad(threadInGrid(), range, [&](std::size_t row) {
        const auto after = nearestOf<Label>(batch, row);
        const auto before = assigned ? LabelQuad<Label>::at(batch.labels, row) : LabelQuad<Label>{};
        if (assigned && before.word == after.word) return;
        LabelQuad<Label>::at(batch.labels, row) = after;
        if (!log.words) return;
        moved += moveChanged(
            batch.points, batch.points.columns, batch.points.formats, row, assigned, before, after,
            [&](int i, int j) { return batch.points.at(row + i, j); },
            [&](unsigned word, std::int64_t amount) { changes.add(word, amount); });
    });
    moved = warpSum(moved);
    if (laneInWarp() == 0 && moved != 0) changes.add(log.sumWords + PassLog::Moved, static_cast<std::int64_t>(moved));
    changes.flush();
}

/// One block for each cluster.
__global__ void updateWideKernel(const Batch batch, int pass) {
    if (isSkipped(batch, pass)) return;
    const PointsView& points = batch.points;
    const auto cluster = static_cast<int>(blockIdx.x);
    const auto thread = static_cast<int>(threadIdx.x);
    const int stride = wordsPerCluster(points.columns, points.words);
    std::int64_t* sums = batch.sums + std::size_t{blockIdx.x} * stride;
    const std::int64_t* changes = batch.log.changes(pass) + std::size_t{blockIdx.x} * stride;
    for (int i = thread; i < stride; i += wideThreads)
        sums[i] = (batch.assigned || pass > 0 ? sums[i] : 0) + changes[i];
    __syncthreads();

    if (cluster >= batch.locked && sums[0] != 0) {
        for (int j = thread; j < points.columns; j += wideThreads)
            batch.centroids[groupedIndex(cluster, j, points.columns)] =
                clusterMean(sums, points.formats[j], j, points.columns, points.words);
    }
    if (thread == 0 && cluster >= batch.locked && sums[0] == 0) addToWord(&batch.log.field(pass, PassLog::Halt), 1);
    if (thread == 0 && cluster == batch.k - 1) batch.log.field(pass, PassLog::End) = deviceClock();
}

} // namespace

std::vector<float> groupCentroids(std::span<const float> centroids, int columns) {
    const std::size_t k = centroids.size() / columns;
    std::vector<float> grouped(roundUp(k, centroidGroup) * columns, INFINITY);
    for (std::size_t cluster = 0; cluster < k; ++cluster)
        for (int j = 0; j < columns; ++j) grouped[groupedIndex(cluster, j, columns)] = centroids[cluster * columns + j];
    return grouped;
}

void assignWide(const Queue& queue, const Batch& batch, int pass, RowRange range) {
    const auto kernel = batch.labels.wide ? assignWideKernel<std::uint16_t> : assignWideKernel<std::uint8_t>;
    const std::size_t blocks = std::min<std::size_t>(divideUp(range.size(), wideThreads * quadRows),
                                                     wideBlocksPerMultiprocessor * queue.multiprocessors);
    kernel<<<static_cast<unsigned>(blocks), wideThreads, changeBytes, queue.stream>>>(batch, pass, range);
    checkCuda(cudaGetLastError());
}

void updateWide(const Queue& queue, const Batch& batch, int pass) {
    updateWideKernel<<<batch.k, wideThreads, 0, queue.stream>>>(batch, pass);
    checkCuda(cudaGetLastError());
}

} // namespace lloyd::cuda
