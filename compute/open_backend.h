#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

struct OpenedBackend {
    std::unique_ptr<Backend> backend;
    std::string whyNoGpu; ///< The reason, if `Auto` fell back to the CPU.
};

/// The GPU takes about a third of a second to open at first. If it fails, `Cuda` throws a `DeviceError`.
OpenedBackend openBackend(BackendChoice choice);
OpenedBackend openBackendWith(BackendChoice choice, const Chunking& chunking);

} // namespace lloyd
