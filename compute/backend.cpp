#include "compute/backend.h"

#include "compute/cpu/cpu_backend.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/cuda_backend.h"
#endif

namespace lloyd {
namespace {

std::unique_ptr<Backend> openGpu() {
#ifdef LLOYD_WITH_CUDA
    return cuda::makeBackend();
#else
    throw DeviceError("This build has no CUDA backend, because it was made without nvcc.");
#endif
}

} // namespace

OpenedBackend openBackend(BackendChoice choice) {
    if (choice == BackendChoice::Cpu) return {cpu::makeBackend(), {}};
    try {
        return {openGpu(), {}};
    } catch (const DeviceError& error) {
        if (choice == BackendChoice::Cuda) throw;
        return {cpu::makeBackend(), error.what()};
    }
}

} // namespace lloyd
