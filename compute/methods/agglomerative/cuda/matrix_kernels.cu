#include "compute/methods/agglomerative/cuda/matrix_kernels.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::agglomerative {
namespace {

using namespace cuda;

Grid blockForEach(RowRange range, int threads = blockThreads) {
    return {Grid::Queued, range.size(), threads};
}

__global__ void startKernel(const ClusterMatrix matrix) {
    for (std::size_t slot = threadInGrid(); slot < matrix.slots; slot += threadsInGrid())
        matrix.start(static_cast<std::uint32_t>(slot));
}

__global__ void searchKernel(const ClusterMatrix matrix, const std::uint32_t* slots, Candidate* partners) {
    __shared__ float costs[blockThreads];
    __shared__ std::uint32_t found[blockThreads];
    const std::uint32_t own = slots[blockIdx.x];
    const float* row = matrix.row(own);
    float least = ClusterMatrix::never;
    std::uint32_t best = noSlot;
    const auto consider = [&](float cost, std::uint32_t slot) {
        if (cost > least || cost == ClusterMatrix::never) return;
        if (cost == least && !isBetter({cost, slot}, {least, best}, own, matrix.tags)) return;
        least = cost;
        best = slot;
    };
#pragma unroll 8
    for (std::uint32_t slot = threadIdx.x; slot < matrix.slots; slot += blockThreads) consider(__ldg(row + slot), slot);
    for (unsigned half = blockThreads / 2; half > 0; half /= 2) {
        if (threadIdx.x >= half && threadIdx.x < 2 * half) {
            costs[threadIdx.x] = least;
            found[threadIdx.x] = best;
        }
        __syncthreads();
        if (threadIdx.x < half) consider(costs[threadIdx.x + half], found[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) partners[blockIdx.x] = {least, best};
}

__global__ void mergeColumnsKernel(const ClusterMatrix matrix, std::size_t first, MergingPairs all) {
    if (matrix.isEmpty(first + blockIdx.x)) return;
    float* row = matrix.row(first + blockIdx.x);
    for (std::size_t i = threadIdx.x; i < all.count; i += blockDim.x) matrix.mergeColumns(row, all.pairs[i]);
}

__global__ void mergeRowsKernel(const ClusterMatrix matrix, std::size_t first, MergingPairs all) {
    matrix.mergeRows(all.pairs[first + blockIdx.x], threadIdx.x, blockDim.x);
}

__global__ void mirrorKernel(const ClusterMatrix matrix, std::size_t first, MergingPairs all) {
    const MergingPair own = all.pairs[first + blockIdx.x];
    for (std::size_t i = threadIdx.x; i < all.count; i += blockDim.x) matrix.mirror(own, all.pairs[i]);
}

/// Cells only move towards the start of their row, so a step overwrites none that a later step reads.
__global__ void packKernel(const ClusterMatrix matrix, std::size_t first, const ClusterMatrix packed,
                           const std::uint32_t* occupied) {
    const std::size_t own = first + blockIdx.x;
    float* row = matrix.row(occupied[own]);
    if (threadIdx.x == 0) {
        packed.rowStarts[own] = matrix.rowStarts[occupied[own]];
        packed.tags[own] = matrix.tags[occupied[own]];
    }
    for (std::size_t step = 0; step < packed.slots; step += blockDim.x) {
        const std::size_t slot = step + threadIdx.x;
        const float cell = slot < packed.slots ? row[occupied[slot]] : 0;
        __syncthreads();
        if (slot < packed.slots) row[slot] = cell;
    }
}

/// The threads of a block that loops over the pairs.
int threadsFor(MergingPairs all) {
    return static_cast<int>(std::min<std::size_t>(roundUp(all.count, warpLanes), blockThreads));
}

} // namespace

void startMatrixRows(const Queue& queue, const ClusterMatrix& matrix) {
    launch(queue, std::size_t{matrix.slots}, startKernel, matrix);
}

void searchMatrixRows(const Queue& queue, const ClusterMatrix& matrix, RowRange range, const std::uint32_t* slots,
                      Candidate* partners) {
    launch(queue, blockForEach(range), searchKernel, matrix, slots + range.begin, partners + range.begin);
}

void mergeMatrixColumns(const Queue& queue, const ClusterMatrix& matrix, RowRange range, MergingPairs all) {
    launch(queue, blockForEach(range, threadsFor(all)), mergeColumnsKernel, matrix, range.begin, all);
}

void mergeMatrixRows(const Queue& queue, const ClusterMatrix& matrix, RowRange range, MergingPairs all) {
    launch(queue, blockForEach(range), mergeRowsKernel, matrix, range.begin, all);
}

void mirrorMatrixCells(const Queue& queue, const ClusterMatrix& matrix, RowRange range, MergingPairs all) {
    launch(queue, blockForEach(range, threadsFor(all)), mirrorKernel, matrix, range.begin, all);
}

void packMatrixRows(const Queue& queue, const ClusterMatrix& matrix, RowRange range, const ClusterMatrix& packed,
                    const std::uint32_t* occupied) {
    launch(queue, blockForEach(range), packKernel, matrix, range.begin, packed, occupied);
}

} // namespace lloyd::agglomerative
