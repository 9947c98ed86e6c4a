#pragma once

#include "compute/methods/kmeans/cuda/kernels/moves.cuh"
#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

// Code shared by the plain and the filtered kernels of a wide pass.

namespace lloyd::cuda {

/// `openRank` marks a row that still needs a search, and exceeds every real rank. A rank below `leastMeasured` holds no
/// distance, only a final label.
constexpr Rank openRank = ~Rank{0}, leastMeasured = 1 << 16;

__device__ inline Rank makeRank(float distance, int cluster) {
    return Rank{__float_as_uint(distance)} << 32 | leastMeasured | static_cast<unsigned>(cluster);
}

__device__ inline float distanceIn(Rank rank) {
    return __uint_as_float(static_cast<unsigned>(rank >> 32));
}

__device__ inline int clusterIn(Rank rank) {
    return static_cast<int>(rank % leastMeasured);
}

__device__ inline bool isSkipped(const Batch& batch, int pass) {
    if (pass == 0) return false;
    const PassLog& log = batch.log;
    return log.field(pass - 1, PassLog::End) == 0 ||
           endsBatch(log.field(pass - 1, PassLog::Moved), log.field(pass - 1, PassLog::Halt) != 0, batch.stopEarly);
}

__device__ inline void noteStart(const Batch& batch, int pass, RowRange range) {
    if (range.begin == 0 && threadInGrid() == 0) batch.log.field(pass, PassLog::Start) = deviceClock();
}

} // namespace lloyd::cuda
