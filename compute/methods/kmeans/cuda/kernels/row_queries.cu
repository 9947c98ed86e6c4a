#include "compute/methods/kmeans/cuda/kernels/row_queries.h"

#include "compute/methods/kmeans/cuda/kernels/moves.cuh"
#include "compute/methods/kmeans/rules/inertia_bins.h"

#include <cub/warp/warp_reduce.cuh>

namespace lloyd::cuda {
namespace {

__device__ void addSquare(float& sum, float value, float centroid) {
    sum = fmaf(value - centroid, value - centroid, sum);
}

__device__ void addSquare(double& sum, double value, double centroid) {
    sum += (value - centroid) * (value - centroid);
}

/// Calls `visit(row, distance)` with each row's squared distance to its own centroid.
template <typename Distance = float, typename Visit>
__device__ void forEachDistance(const LabelledPoints& labelled, RowRange range, Visit visit) {
    const PointsView& points = labelled.points;
    forEachQuad(threadInGrid(), range, [&](std::size_t row) {
        const float* centroids[quadRows];
        Distance distances[quadRows] = {};
#pragma unroll
        for (int i = 0; i < quadRows; ++i)
            centroids[i] = labelled.centroids + labelled.labels[row + i] * roundUp(points.columns, 4);
        for (int first = 0; first < points.columns; first += 4) {
            Quad rows[4];
#pragma unroll
            for (int j = 0; j < 4; ++j)
                rows[j] = first + j < points.columns ? Quad::load(points.column(first + j) + row) : Quad{};
#pragma unroll
            for (int i = 0; i < quadRows; ++i) {
                const Quad centroid = Quad::load(centroids[i] + first);
#pragma unroll
                for (int j = 0; j < 4; ++j) addSquare(distances[i], rows[j].value[i], centroid.value[j]);
            }
        }
#pragma unroll
        for (int i = 0; i < quadRows; ++i)
            if (row + i < range.end) visit(row + i, distances[i]);
    });
}

__global__ void inertiaKernel(const LabelledPoints labelled, RowRange range, std::int64_t* bins) {
    constexpr int copies = 8;
    __shared__ std::uint32_t memory[inertiaBinCount * copies * 2];
    const BlockSums sums(memory, sizeof memory, inertiaBinCount, bins);
    forEachDistance(labelled, range, [&](std::size_t row, float distance) {
        const InertiaTerm term = inertiaTerm(distance, labelled.points.weight(row));
        sums.addShared(term.bin, static_cast<std::int64_t>(term.amount));
    });
    sums.flush();
}

__global__ void errorsKernel(const LabelledPoints labelled, RowRange range, int k, double scale, std::int64_t* errors) {
    __shared__ std::uint32_t memory[4096];
    const BlockSums sums(memory, sizeof memory, k, errors);
    forEachDistance(labelled, range, [&](std::size_t row, float distance) {
        sums.add(labelled.labels[row], errorTerm(distance, labelled.points.weight(row), scale));
    });
    sums.flush();
}

/// Each warp reduces its rows into its own entry of `groups`.
__global__ void farthestKernel(const LabelledPoints labelled, RowRange range, RepairRule rule, FarGroup* groups) {
    using Reduce = cub::WarpReduce<FarGroup>;
    __shared__ Reduce::TempStorage storage[blockThreads / warpLanes];
    FarGroup group;
    forEachDistance<double>(labelled, range, [&](std::size_t row, double distance) {
        group.add({rule.rank(labelled.points, row, labelled.labels[row], distance)});
    });
    group =
        Reduce(storage[threadIdx.x / warpLanes]).Reduce(group, [](FarGroup a, const FarGroup& b) { return a.add(b); });
    if (laneInWarp() == 0) groups[threadInGrid() / warpLanes].add(group);
}

} // namespace

void sumInertia(const Queue& queue, const LabelledPoints& labelled, RowRange range, std::int64_t* bins) {
    launch(queue, divideUp(range.size(), quadRows), inertiaKernel, labelled, range, bins);
}

void sumErrors(const Queue& queue, const LabelledPoints& labelled, RowRange range, int k, double scale,
               std::int64_t* errors) {
    launch(queue, divideUp(range.size(), quadRows), errorsKernel, labelled, range, k, scale, errors);
}

std::size_t farGroupCount(const Queue& queue, std::size_t rows) {
    const std::size_t mostBlocks = mostStridingBlocks * queue.device->multiprocessors;
    return std::min(divideUp(rows, quadRows * blockThreads), mostBlocks) * blockThreads / warpLanes;
}

void findFarthest(const Queue& queue, const LabelledPoints& labelled, RowRange range, RepairRule rule,
                  FarGroup* groups) {
    launch(queue, divideUp(range.size(), quadRows), farthestKernel, labelled, range, rule, groups);
}

} // namespace lloyd::cuda
