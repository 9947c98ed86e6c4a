#include "compute/cuda/device.h"

#include "compute/cuda/check.h"

#include <lloyd/error.h>

namespace lloyd::cuda {
namespace {

constexpr int oldestCapability = 75;

std::string versionText(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

int countDevices() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) throw DeviceError("No NVIDIA driver is installed.");
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver)
        throw DeviceError("The NVIDIA driver supports CUDA " + versionText(driver) + ", but this build needs " +
                          versionText(CUDART_VERSION) + ". Update the driver to use the GPU.");
    if (status == cudaErrorSystemDriverMismatch)
        throw DeviceError("The NVIDIA driver that is running is not the one that is installed. After an update of the "
                          "driver, restart the computer to use the GPU.");
    if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0))
        throw DeviceError("The NVIDIA driver finds no GPU.");
    checkCuda(status);
    return count;
}

} // namespace

DeviceInfo selectDevice() {
    std::string refusal;
    for (int index = 0, count = countDevices(); index < count; ++index) {
        cudaDeviceProp card{};
        checkCuda(cudaGetDeviceProperties(&card, index));
        if (card.major * 10 + card.minor < oldestCapability) {
            refusal = std::string("The ") + card.name + " is too old: it has compute capability " +
                      std::to_string(card.major) + "." + std::to_string(card.minor) + ", and 7.5 is needed.";
            continue;
        }
        checkCuda(cudaSetDevice(index));
        return {index,
                card.name,
                card.major,
                card.minor,
                card.multiProcessorCount,
                card.totalGlobalMem,
                card.cooperativeLaunch != 0,
                card.asyncEngineCount,
                card.sharedMemPerBlockOptin};
    }
    throw DeviceError(refusal);
}

} // namespace lloyd::cuda
