#pragma once

#include "compute/core/portable.h"
#include "compute/cuda/device/check.h"
#include "compute/cuda/device/grid.h"

#include <algorithm>
#include <cstdint>

namespace lloyd::cuda {

constexpr int blockThreads = 256;
constexpr int warpLanes = 32;
constexpr unsigned wholeWarp = 0xffffffff;

/// A grid that strides over its work gains nothing from more blocks than this on each multiprocessor.
constexpr int mostStridingBlocks = 6;

template <typename... Parameters>
const void* addressOf(void (*kernel)(Parameters...)) {
    return reinterpret_cast<const void*>(kernel);
}

template <typename... Parameters>
void launch(const Queue& queue, const Grid& grid, void (*kernel)(Parameters...),
            std::type_identity_t<Parameters>... arguments) {
    void* addresses[] = {&arguments...};
    launchKernel(queue, grid, addressOf(kernel), addresses);
}

/// Launches a kernel that has a grid-stride loop over `items`.
template <typename... Parameters>
void launch(const Queue& queue, std::size_t items, void (*kernel)(Parameters...),
            std::type_identity_t<Parameters>... arguments) {
    const int each = std::min(mostStridingBlocks, fittingBlocks(*queue.device, addressOf(kernel), blockThreads, 0));
    const auto blocks = std::min<std::size_t>(divideUp(items, blockThreads), each * queue.device->multiprocessors);
    launch(queue, Grid{Grid::Striding, blocks, blockThreads}, kernel, arguments...);
}

__device__ inline std::size_t threadInGrid() {
    return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline std::size_t threadsInGrid() {
    return std::size_t{gridDim.x} * blockDim.x;
}

__device__ inline int laneInWarp() {
    return static_cast<int>(threadIdx.x % warpLanes);
}

template <typename Word>
__device__ Word addToWord(Word* word, std::type_identity_t<Word> amount) {
    static_assert(sizeof(Word) == sizeof(unsigned long long));
    return static_cast<Word>(
        atomicAdd(reinterpret_cast<unsigned long long*>(word), static_cast<unsigned long long>(amount)));
}

/// Sums over the warp into lane 0, by repeatedly adding the upper half to the lower. All lanes must call it.
template <typename T>
__device__ T warpSum(T value) {
    for (int half = warpLanes / 2; half > 0; half /= 2) value += __shfl_down_sync(wholeWarp, value, half);
    return value;
}

/// Lane 0 gets the greatest value in the warp. All lanes must call it.
template <typename T>
__device__ T warpMax(T value) {
    for (int half = warpLanes / 2; half > 0; half /= 2) value = max(value, __shfl_down_sync(wholeWarp, value, half));
    return value;
}

/// Every lane gets the least value in the warp. All lanes must call it.
template <typename T>
__device__ T warpMin(T value) {
    for (int half = warpLanes / 2; half > 0; half /= 2) value = min(value, __shfl_xor_sync(wholeWarp, value, half));
    return value;
}

} // namespace lloyd::cuda
