#include "compute/cuda/device/probe.h"

namespace lloyd::cuda {
namespace {

/// The narrow kernel has over 4 KB of arguments, which drivers before 530 refuse, so the probe's are as large.
struct LargeArgument {
    char bytes[5 << 10];
};

__global__ void probeKernel(LargeArgument) {}

} // namespace

cudaError_t runProbe(int& codeCapability) {
    const auto* kernel = reinterpret_cast<const void*>(probeKernel);
    cudaFuncAttributes attributes{};
    cudaError_t status = cudaFuncGetAttributes(&attributes, kernel);
    codeCapability = attributes.ptxVersion;
    LargeArgument argument{};
    void* arguments[] = {&argument};
    if (status == cudaSuccess) status = cudaLaunchKernel(kernel, 1, 1, arguments, 0, cudaStreamPerThread);
    return status == cudaSuccess ? cudaStreamSynchronize(cudaStreamPerThread) : status;
}

} // namespace lloyd::cuda
