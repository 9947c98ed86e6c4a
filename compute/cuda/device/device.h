#pragma once

#include <cstddef>
#include <string>

namespace lloyd::cuda {

/// A GPU and its limits. Every grid, launch and allocation is planned from these figures.
struct DeviceInfo {
    int index = 0;
    std::string name;
    int capability = 0;     ///< The compute capability times ten, such as 86.
    int codeCapability = 0; ///< The capability that the loaded kernels were compiled for, which may be older.
    int multiprocessors = 0;
    std::size_t memory = 0;
    bool cooperative = false; ///< Whether a kernel may synchronize its whole grid.
    int copyEngines = 0;
    int doubleCost = 1; ///< How many float32 operations take as long as one in double.

    int threadsPerMultiprocessor = 0;
    int blocksPerMultiprocessor = 0;
    std::size_t sharedPerMultiprocessor = 0;
    std::size_t sharedPerBlock = 0; ///< The most shared memory that one block can have.
    std::size_t sharedReserved = 0; ///< The shared memory that the driver reserves for each block.

    bool lowered = false; ///< Whether `LLOYD_GPU_LIMITS` has made these the figures of a smaller card.

    /// Returns a description such as "85 GB, compute capability 9.0".
    std::string details() const;
};

/// Makes the first GPU that runs our kernels this thread's current one. Throws a `DeviceError` that says why there is
/// none.
DeviceInfo selectDevice();

} // namespace lloyd::cuda
