#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

struct OpenedBackend {
    std::unique_ptr<Backend> backend;
    std::string whyNoGpu; ///< A sentence, where `Auto` had to settle for the CPU.
};

/// Opening the GPU takes about a third of a second the first time. `Cuda` throws a `DeviceError` that says why not.
OpenedBackend openBackend(BackendChoice choice);
OpenedBackend openBackendWith(BackendChoice choice, const Chunking& chunking);

} // namespace lloyd
