#pragma once

#include "compute/backend/backend.h"

namespace lloyd::cuda {

/// The backend that uses the first usable NVIDIA GPU. Throws a `DeviceError` that says why there is none.
std::unique_ptr<Backend> makeBackend(const Chunking& chunking);

/// Makes a complete store into points of its backend, which may from then on move them to the host.
std::unique_ptr<Points> makePoints(PointStore&& store);

} // namespace lloyd::cuda
