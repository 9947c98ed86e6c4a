#include "compute/open_backend.h"

#include "compute/cpu/cpu_backend.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/cuda_backend.h"
#endif

namespace lloyd {
namespace {

std::unique_ptr<Backend> openGpu([[maybe_unused]] const Chunking& chunking) {
#ifdef LLOYD_WITH_CUDA
    return cuda::makeBackend(chunking);
#else
    throw DeviceError("This build has no CUDA backend, because it was made without nvcc or an NVIDIA driver.");
#endif
}

} // namespace

OpenedBackend openBackend(BackendChoice choice) {
    return openBackendWith(choice, {});
}

OpenedBackend openBackendWith(BackendChoice choice, const Chunking& chunking) {
    checkStreamCount(chunking.streams);
    if (choice == BackendChoice::Cpu) return {cpu::makeBackend(), {}};
    try {
        return {openGpu(chunking), {}};
    } catch (const DeviceError& error) {
        if (choice == BackendChoice::Cuda) throw;
        return {cpu::makeBackend(), error.what()};
    }
}

} // namespace lloyd
