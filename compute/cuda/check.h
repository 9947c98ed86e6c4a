#pragma once

#include <cuda_runtime_api.h>

#include <source_location>

namespace lloyd::cuda {

/// Throws a `DeviceError` that names the error and the call site, unless `status` is success.
void checkCuda(cudaError_t status, std::source_location where = std::source_location::current());

} // namespace lloyd::cuda
