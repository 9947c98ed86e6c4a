#pragma once

#include "compute/cuda/device/device.h"

#include <cuda_runtime_api.h>

#include <cstddef>

// Every function in this folder queues kernels on a stream and returns at once. Its pointers are to device memory.

namespace lloyd::cuda {

struct Queue {
    cudaStream_t stream;
    const DeviceInfo* device;
};

/// The rows that one launch works on. Never empty.
struct RowRange {
    static constexpr std::size_t alignment = 1024; ///< Of `begin`.
    std::size_t begin, end;

    std::size_t size() const { return end - begin; }
};

} // namespace lloyd::cuda
