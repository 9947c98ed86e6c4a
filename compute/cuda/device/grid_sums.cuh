#pragma once

#include "compute/cuda/device/block_sums.cuh"

namespace lloyd::cuda {

/// Adds up `count` sums over all blocks of a cooperative launch, and calls `visit(index, total)` for each in every
/// block. `words` are 2 x `count` zeros in global memory. The whole grid must call it. It clears the block's sums.
///
/// Each half of a sum has a word whose top bits count the blocks that have added to it, so a reader can spin until the
/// total is complete. That takes half as long as a grid-wide barrier, and leaves the caches warm.
template <typename Visit>
__device__ void sumOverGrid(const BlockSums& sums, int count, std::uint64_t* words, Visit visit) {
    constexpr int arrivalBit = 48;
    constexpr std::uint64_t arrival = std::uint64_t{1} << arrivalBit;
    __syncthreads();
#pragma unroll 1
    for (auto half = static_cast<int>(threadIdx.x); half < 2 * count; half += static_cast<int>(blockDim.x))
        addToWord(words + half, arrival + sums.takeHalf(half / 2, half % 2 != 0));
#pragma unroll 1
    for (auto index = static_cast<int>(threadIdx.x); index < count; index += static_cast<int>(blockDim.x)) {
        std::uint64_t low, high;
        do {
            asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];"
                         : "=l"(low), "=l"(high)
                         : "l"(words + 2 * index)
                         : "memory");
        } while (low >> arrivalBit != gridDim.x || high >> arrivalBit != gridDim.x);
        visit(index, static_cast<std::int64_t>(low % arrival + (high << 32)));
    }
    __syncthreads();
}

} // namespace lloyd::cuda
