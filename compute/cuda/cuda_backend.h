#pragma once

#include "compute/backend/backend.h"

namespace lloyd::cuda {

/// The backend that uses the first usable NVIDIA GPU. Throws a `DeviceError` that says why there is none.
std::unique_ptr<Backend> makeBackend(const Chunking& chunking);

} // namespace lloyd::cuda
