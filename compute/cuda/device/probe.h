#pragma once

#include <cuda_runtime_api.h>

namespace lloyd::cuda {

/// Loads and runs an empty kernel on the current device, and waits for it. If that succeeds, the driver can run this
/// build's code there, and `codeCapability` is set to the compute capability, times ten, that the code is for.
cudaError_t runProbe(int& codeCapability);

} // namespace lloyd::cuda
