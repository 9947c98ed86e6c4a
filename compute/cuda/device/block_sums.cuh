#pragma once

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {

/// 64-bit sums that a block accumulates in shared memory before adding them to global memory.
///
/// Shared memory has no native 64-bit atomic addition, so a sum is two 32-bit halves with a carry. Each sum is
/// replicated as often as fits, up to once per lane, so that a warp's atomic additions seldom conflict.
class BlockSums {
public:
    /// `memory` is `bytes` of shared memory. If that cannot hold `count` sums, `add` goes straight to `target`.
    __device__ BlockSums(std::uint32_t* memory, int bytes, std::size_t count, std::int64_t* target)
        : m_low(memory), m_target(target) {
        const unsigned copies = count > static_cast<std::size_t>(bytes) ? 0 : bytes / 8U / static_cast<unsigned>(count);
        if (copies == 0) return;
        m_copyBits = min(5, 31 - __clz(static_cast<int>(copies)));
        m_cells = static_cast<int>(count) << m_copyBits;
#pragma unroll 1
        for (int i = static_cast<int>(threadIdx.x); i < 2 * m_cells; i += static_cast<int>(blockDim.x)) m_low[i] = 0;
        __syncthreads();
    }

    __device__ void add(std::size_t index, std::int64_t amount) const {
        if (m_cells > 0)
            addShared(static_cast<int>(index), amount);
        else
            addToWord(m_target + index, amount);
    }

    /// Like `add`, for callers that know that the sums fit in shared memory.
    __device__ void addShared(int index, std::int64_t amount) const {
        std::uint32_t* cell = m_low + (laneInWarp() & ((1 << m_copyBits) - 1)) + (index << m_copyBits);
        const auto low = static_cast<std::uint32_t>(amount);
        const std::uint32_t carry = atomicAdd(cell, low) > ~low ? 1 : 0;
        const std::uint32_t high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(amount) >> 32) + carry;
        atomicAdd(cell + m_cells, high);
    }

    /// Clears and returns the low or high half of a sum, which is `low + (high << 32)`. No thread may be adding.
    __device__ std::uint64_t takeHalf(int index, bool high) const {
        std::uint32_t* cells = m_low + (high ? m_cells : 0) + (index << m_copyBits);
        const int mask = (1 << m_copyBits) - 1;
        std::uint64_t sum = 0;
#pragma unroll 8
        for (int copy = 0; copy <= mask; ++copy) sum += cells[(copy + laneInWarp()) & mask]; // Avoids bank conflicts.
#pragma unroll 8
        for (int copy = 0; copy <= mask; ++copy) cells[(copy + laneInWarp()) & mask] = 0;
        return sum;
    }

    /// Clears and returns a sum. No thread may be adding.
    __device__ std::int64_t take(int index) const {
        return static_cast<std::int64_t>(takeHalf(index, false) + (takeHalf(index, true) << 32));
    }

    /// Adds the sums to `target`. The whole block must call it.
    __device__ void flush() const {
        __syncthreads();
        for (auto index = static_cast<int>(threadIdx.x); index < m_cells >> m_copyBits;
             index += static_cast<int>(blockDim.x))
            if (const std::int64_t sum = take(index); sum != 0) addToWord(m_target + index, sum);
    }

private:
    std::uint32_t* m_low;
    std::int64_t* m_target;
    int m_copyBits = 0;
    int m_cells = 0;
};

} // namespace lloyd::cuda
