#include "compute/current_gpu.h"

#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/context.h"
#endif

namespace lloyd {

CurrentGpu::CurrentGpu([[maybe_unused]] Backend& backend) {
#ifdef LLOYD_WITH_CUDA
    const cuda::Context* context = backend.context();
    if (!context) return;
    int current = 0;
    cuda::checkCuda(cudaGetDevice(&current));
    cuda::checkCuda(cudaSetDevice(context->device().index));
    if (current != context->device().index) m_replaced = current;
#endif
}

CurrentGpu::~CurrentGpu() {
#ifdef LLOYD_WITH_CUDA
    if (m_replaced && cudaSetDevice(*m_replaced) != cudaSuccess) cudaGetLastError(); // It may be one that is unusable.
#endif
}

} // namespace lloyd
