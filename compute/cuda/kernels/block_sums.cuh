#pragma once

#include "compute/cuda/kernels/launch.cuh"

namespace lloyd::cuda {

/// 64-bit sums that a block gathers in shared memory before they go to global memory.
///
/// Shared memory has no native 64-bit atomic addition, so a sum is two 32-bit halves with a carry. Each is kept in as
/// many copies as fit, one for every few lanes, so that a warp's additions seldom meet in one place.
class BlockSums {
public:
    /// `memory` is `bytes` of shared memory. If that cannot hold `count` sums, `add` goes straight to `target`.
    __device__ BlockSums(std::uint32_t* memory, int bytes, std::size_t count, std::int64_t* target)
        : m_low(memory), m_target(target) {
        const std::size_t copies = bytes / sizeof(std::int64_t) / count;
        if (copies == 0) return;
        m_copyBits = min(5, 31 - __clz(static_cast<int>(copies)));
        m_cells = static_cast<int>(count) << m_copyBits;
        for (int i = static_cast<int>(threadIdx.x); i < 2 * m_cells; i += static_cast<int>(blockDim.x)) m_low[i] = 0;
        __syncthreads();
    }

    __device__ void add(std::size_t index, std::int64_t amount) const {
        if (m_cells > 0)
            addShared(static_cast<int>(index), amount);
        else
            addToWord(m_target + index, amount);
    }

    /// For callers that know the sums fit.
    __device__ void addShared(int index, std::int64_t amount) const {
        std::uint32_t* cell = m_low + (index << m_copyBits | (laneInWarp() & ((1 << m_copyBits) - 1)));
        const auto low = static_cast<std::uint32_t>(amount);
        const std::uint32_t carry = atomicAdd(cell, low) > ~low ? 1 : 0;
        const std::uint32_t high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(amount) >> 32) + carry;
        if (high != 0) atomicAdd(cell + m_cells, high);
    }

    /// Adds the sums to `target + offset` and clears them. The whole block must call it, and synchronize before it
    /// adds again.
    __device__ void flush(std::size_t offset = 0) const {
        __syncthreads();
        for (int first = 0; first < m_cells; first += static_cast<int>(blockDim.x)) {
            const int cell = first + static_cast<int>(threadIdx.x);
            std::uint64_t sum = 0;
            if (cell < m_cells) {
                sum = std::uint64_t{m_low[m_cells + cell]} << 32 | m_low[cell];
                m_low[cell] = m_low[m_cells + cell] = 0;
            }
            if (!__any_sync(wholeWarp, sum != 0)) continue;
            for (int half = (1 << m_copyBits) / 2; half > 0; half /= 2) sum += __shfl_down_sync(wholeWarp, sum, half);
            if (sum != 0 && (cell & ((1 << m_copyBits) - 1)) == 0)
                addToWord(m_target + offset + (cell >> m_copyBits), static_cast<std::int64_t>(sum));
        }
    }

private:
    std::uint32_t* m_low;
    std::int64_t* m_target;
    int m_copyBits = 0;
    int m_cells = 0;
};

} // namespace lloyd::cuda
