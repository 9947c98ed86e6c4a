#pragma once

#include <lloyd/error.h>

#include <cuda_runtime_api.h>

#include <source_location>

namespace lloyd::cuda {

/// Unlike other GPU failures, this one leaves the device usable, so the work can be retried with less memory.
class OutOfDeviceMemory : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// Throws a `DeviceError` that names the error and the call site, unless `status` is success.
void checkCuda(cudaError_t status, std::source_location where = std::source_location::current());

} // namespace lloyd::cuda
