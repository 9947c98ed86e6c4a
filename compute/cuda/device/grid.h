#pragma once

#include "compute/cuda/device/queue.h"

namespace lloyd::cuda {

/// The shape of a launch.
struct Grid {
    enum Kind {
        Queued,     ///< Blocks may run in several waves.
        Striding,   ///< A grid-stride loop: blocks have equal shares of the work, so all should be resident.
        Cooperative ///< Blocks synchronize with each other, so all must be resident.
    };

    Kind kind;
    std::size_t blocks;
    int threads;
    std::size_t sharedBytes = 0; ///< Dynamic shared memory for each block.
    std::size_t layers = 1;      ///< The grid's y dimension. Each layer has `blocks` blocks.
};

/// Returns how many blocks of the kernel fit one multiprocessor's threads and shared memory, with `sharedBytes` of
/// dynamic shared memory each. Registers are not counted: the kernel's launch bounds take care of them.
int fittingBlocks(const DeviceInfo& device, const void* kernel, int threads, std::size_t sharedBytes);

/// Like `fittingBlocks`, but counts registers too, which takes a call to the driver.
int residentBlocks(const DeviceInfo& device, const void* kernel, int threads, std::size_t sharedBytes);

/// Launches the kernel, or throws a `DeviceError` if the grid exceeds the figures of the queue's device.
void launchKernel(const Queue& queue, const Grid& grid, const void* kernel, void** arguments);

} // namespace lloyd::cuda
