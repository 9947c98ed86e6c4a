#pragma once

#include <cstddef>
#include <string>

namespace lloyd::cuda {

struct DeviceInfo {
    int index = 0;
    std::string name;
    int major = 0, minor = 0;
    int multiprocessors = 0;
    std::size_t memory = 0;
    bool cooperative = false; ///< Whether a kernel may synchronize its whole grid.
    int copyEngines = 0;
    std::size_t sharedBytes = 0; ///< The most shared memory that one block can have.
};

/// Makes the first usable GPU this thread's current one. Throws a `DeviceError` that says why there is none.
DeviceInfo selectDevice();

} // namespace lloyd::cuda
