#pragma once

#include <lloyd/error.h>

#include <cuda_runtime_api.h>

#include <source_location>

namespace lloyd::cuda {

/// Unlike other failures of the GPU, this one leaves it usable, so the work can be tried in a way that needs less.
class OutOfDeviceMemory : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// Throws a `DeviceError` that names the error and the call site, unless `status` is success.
void checkCuda(cudaError_t status, std::source_location where = std::source_location::current());

} // namespace lloyd::cuda
