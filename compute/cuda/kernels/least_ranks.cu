#include "compute/cuda/kernels/least_ranks.h"

#include "compute/cuda/device/launch.cuh"

#include <cub/block/block_scan.cuh>

namespace lloyd::cuda {
namespace {

constexpr int digitBits = 8;
static_assert(blockThreads == 1 << digitBits);

/// A radix select, with one block for each row. A histogram gives the digits of the `count`-th least rank, one by one
/// from the top, until every rank with that prefix is wanted. Ranks are distinct, so the loop always ends.
__global__ void leastRanksKernel(const Tile tile, const float* cells, Metric metric, unsigned count, Rank* ranks) {
    using Scan = cub::BlockScan<unsigned, blockThreads>;
    __shared__ Scan::TempStorage storage;
    __shared__ unsigned histogram[blockThreads], lastDigit, stillWanted, written;
    const float* row = cells + blockIdx.x * tile.columns;
    const auto forEachRank = [&](auto visit) {
#pragma unroll 4
        for (std::size_t i = threadIdx.x; i < tile.columns; i += blockThreads)
            visit(rankOf(row[i], tile.firstColumn + i, metric));
    };

    Rank prefix = 0;
    int shift = 64;
    for (unsigned wanted = count; wanted > 0;) {
        shift -= digitBits;
        histogram[threadIdx.x] = 0;
        __syncthreads();
        forEachRank([&](Rank rank) {
            if (rank >> shift >> digitBits == prefix) atomicAdd(&histogram[(rank >> shift) % blockThreads], 1);
        });
        __syncthreads();
        const unsigned here = histogram[threadIdx.x];
        unsigned before = 0;
        Scan(storage).ExclusiveSum(here, before);
        if (before < wanted && wanted <= before + here) {
            lastDigit = threadIdx.x;
            stillWanted = wanted == before + here ? 0 : wanted - before;
            written = 0;
        }
        __syncthreads();
        prefix = prefix << digitBits | lastDigit;
        wanted = stillWanted;
    }
    forEachRank([&](Rank rank) {
        if (rank >> shift <= prefix) ranks[std::size_t{blockIdx.x} * count + atomicAdd(&written, 1)] = rank;
    });
}

} // namespace

void selectLeastRanks(const Queue& queue, const Tile& tile, const float* cells, Metric metric, std::size_t count,
                      Rank* ranks) {
    launch(queue, Grid{Grid::Queued, tile.rows, blockThreads}, leastRanksKernel, tile, cells, metric,
           static_cast<unsigned>(count), ranks);
}

} // namespace lloyd::cuda
