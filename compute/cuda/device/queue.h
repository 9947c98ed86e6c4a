#pragma once

#include "compute/cuda/device/device.h"

#include <cuda_runtime_api.h>

#include <cstddef>

// A stream and its device. A function that takes a `Queue` enqueues kernels on that stream and returns at once, and its
// pointer arguments are to device memory.

namespace lloyd::cuda {

struct Queue {
    cudaStream_t stream;
    const DeviceInfo* device;
};

/// The rows that one launch works on. Never empty.
struct RowRange {
    static constexpr std::size_t alignment = 1024; ///< `begin` is a multiple of this.
    std::size_t begin, end;

    std::size_t size() const { return end - begin; }
};

} // namespace lloyd::cuda
