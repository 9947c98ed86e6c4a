#pragma once

#include "compute/cuda/device/queue.h"

namespace lloyd::cuda {

/// The shape of a launch.
struct Grid {
    enum Kind {
        Queued,     ///< Blocks may wait for others to end.
        Striding,   ///< Each block has an equal share of the work, so all are meant to run at once.
        Cooperative ///< The blocks wait for each other, so all must run at once.
    };

    Kind kind;
    std::size_t blocks;
    int threads;
    std::size_t sharedBytes = 0; ///< Dynamic shared memory for each block.
    std::size_t layers = 1;      ///< Of `blocks` each. A kernel finds its layer in `blockIdx.y`.
};

/// How many blocks of the kernel one multiprocessor has threads and shared memory for, with `sharedBytes` of dynamic
/// shared memory each. It does not count registers, which the kernel's launch bounds provide for.
int fittingBlocks(const DeviceInfo& device, const void* kernel, int threads, std::size_t sharedBytes);

/// The same, counting registers too. This asks the driver.
int residentBlocks(const DeviceInfo& device, const void* kernel, int threads, std::size_t sharedBytes);

/// Launches the kernel, or throws a `DeviceError` if the grid exceeds the figures of the queue's device.
void launchKernel(const Queue& queue, const Grid& grid, const void* kernel, void** arguments);

} // namespace lloyd::cuda
