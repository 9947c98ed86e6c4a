#include "trap.h"

namespace lloyd::test {
namespace {

__global__ void trapKernel() {
    __trap();
}

} // namespace

void trapOnGpu() {
    trapKernel<<<1, 1>>>();
    cudaDeviceSynchronize();
}

} // namespace lloyd::test
