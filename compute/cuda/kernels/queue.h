#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

// Every function in this folder queues kernels on a stream and returns at once. Its pointers are to device memory.

namespace lloyd::cuda {

struct Queue {
    cudaStream_t stream;
    int multiprocessors;

    /// The size of the largest grid that strides over its work: about as many blocks as can run at once.
    std::size_t mostBlocks() const { return std::size_t{6} * multiprocessors; }
};

/// The rows that one launch works on. Never empty.
struct RowRange {
    static constexpr std::size_t alignment = 1024; ///< Of `begin`.
    std::size_t begin, end;

    std::size_t size() const { return end - begin; }
};

} // namespace lloyd::cuda
