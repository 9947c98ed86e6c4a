#include "compute/cuda/device/check.h"

#include <filesystem>
#include <string>

namespace lloyd::cuda {

void checkCuda(cudaError_t status, std::source_location where) {
    if (status == cudaSuccess) return;
    cudaGetLastError(); // Clears the error, which the next launch would otherwise report again.
    if (status == cudaErrorMemoryAllocation)
        throw OutOfDeviceMemory(
            "The GPU has not enough free memory for this data. Close other programs that use it, or "
            "choose the CPU backend.");
    throw DeviceError(std::string("The GPU failed: ") + cudaGetErrorString(status) + " (" + cudaGetErrorName(status) +
                      " at " + std::filesystem::path(where.file_name()).filename().string() + ":" +
                      std::to_string(where.line()) + ").");
}

} // namespace lloyd::cuda
