#include "compute/cuda/device/device.h"

#include "compute/core/text.h"
#include "compute/cuda/device/check.h"
#include "compute/cuda/device/lowered_limits.h"
#include "compute/cuda/device/probe.h"

#include <cstdlib>

namespace lloyd::cuda {
namespace {

constexpr int oldestCapability = 75;

std::string versionText(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string capabilityText(int capability) {
    return std::to_string(capability / 10) + "." + std::to_string(capability % 10);
}

int driverVersion() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    return driver;
}

int countDevices() {
    const int driver = driverVersion();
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

/// Throws unless the driver can run this build's code. The driver loads a kernel only at its first use, so without this
/// check an unsupported card would fail in the middle of a run.
void probe(DeviceInfo& device) {
    const cudaError_t status = runProbe(device.codeCapability);
    cudaGetLastError();
    const std::string noCode = "This build has no machine code for the " + device.name + " (compute capability " +
                               capabilityText(device.capability) + ")";
    if (status == cudaErrorUnsupportedPtxVersion)
        throw DeviceError(noCode + ", and the NVIDIA driver, which supports CUDA " + versionText(driverVersion()) +
                          ", cannot make it from code of CUDA " + versionText(CUDART_VERSION) +
                          ". Update the driver to use the GPU.");
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorJitCompilerNotFound ||
        status == cudaErrorJitCompilationDisabled)
        throw DeviceError(noCode + ". Build it with " + std::to_string(device.capability) +
                          " in CMAKE_CUDA_ARCHITECTURES to use the GPU.");
    checkCuda(status);
}

DeviceInfo openDevice(int index) {
    cudaDeviceProp card{};
    checkCuda(cudaGetDeviceProperties(&card, index));
    DeviceInfo device{.index = index,
                      .name = card.name,
                      .capability = card.major * 10 + card.minor,
                      .multiprocessors = card.multiProcessorCount,
                      .memory = card.totalGlobalMem,
                      .cooperative = card.cooperativeLaunch != 0,
                      .copyEngines = card.asyncEngineCount,
                      .threadsPerMultiprocessor = card.maxThreadsPerMultiProcessor,
                      .blocksPerMultiprocessor = card.maxBlocksPerMultiProcessor,
                      .sharedPerMultiprocessor = card.sharedMemPerMultiprocessor,
                      .sharedPerBlock = card.sharedMemPerBlockOptin,
                      .sharedReserved = card.reservedSharedMemPerBlock};
    if (device.capability < oldestCapability)
        throw DeviceError("The " + device.name + " is too old: it has compute capability " +
                          capabilityText(device.capability) + ", and 7.5 is needed.");
    checkCuda(cudaSetDevice(index));
    probe(device);
    checkCuda(cudaDeviceGetAttribute(&device.doubleCost, cudaDevAttrSingleToDoublePrecisionPerfRatio, index));
    if (const char* limits = std::getenv("LLOYD_GPU_LIMITS"); limits && *limits) lowerLimits(device, limits);
    return device;
}

} // namespace

std::string DeviceInfo::details() const {
    std::string text = byteSize(static_cast<double>(memory)) + ", compute capability " + capabilityText(capability);
    if (codeCapability / 10 < capability / 10)
        text += ", running code for capability " + capabilityText(codeCapability);
    return lowered ? text + ", as lowered by LLOYD_GPU_LIMITS" : text;
}

DeviceInfo selectDevice() {
    for (int index = 0, count = countDevices();; ++index) {
        try {
            return openDevice(index);
        } catch (const DeviceError&) {
            if (index + 1 == count) throw;
        }
    }
}

} // namespace lloyd::cuda
