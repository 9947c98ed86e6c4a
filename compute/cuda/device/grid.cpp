#include "compute/cuda/device/grid.h"

#include "compute/core/portable.h"
#include "compute/cuda/device/check.h"

#include <lloyd/error.h>

#include <algorithm>
#include <unordered_map>

namespace lloyd::cuda {
namespace {

std::size_t staticSharedBytes(const void* kernel) {
    thread_local std::unordered_map<const void*, std::size_t> known;
    if (const auto found = known.find(kernel); found != known.end()) return found->second;
    cudaFuncAttributes attributes{};
    checkCuda(cudaFuncGetAttributes(&attributes, kernel));
    return known[kernel] = attributes.sharedSizeBytes;
}

/// A kernel must opt in to more than 48 KB of shared memory. The setting is process-wide, so this always asks for the
/// maximum, and backends on other threads cannot lower it.
void allowSharedMemory(const DeviceInfo& device, const void* kernel, std::size_t sharedBytes) {
    const std::size_t fixed = staticSharedBytes(kernel);
    if (fixed + sharedBytes > 48 << 10)
        checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                       static_cast<int>(device.sharedPerBlock - fixed)));
}

} // namespace

int fittingBlocks(const DeviceInfo& device, const void* kernel, int threads, std::size_t sharedBytes) {
    const std::size_t own = staticSharedBytes(kernel) + sharedBytes;
    if (own > device.sharedPerBlock) return 0;
    const std::size_t granule = device.capability < 80 ? 256 : 128;
    const std::size_t taken = std::max(granule, roundUp(own + device.sharedReserved, granule));
    return std::min({device.blocksPerMultiprocessor, device.threadsPerMultiprocessor / threads,
                     static_cast<int>(device.sharedPerMultiprocessor / taken)});
}

int residentBlocks(const DeviceInfo& device, const void* kernel, int threads, std::size_t sharedBytes) {
    allowSharedMemory(device, kernel, sharedBytes);
    int resident = 0;
    checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, threads, sharedBytes));
    return std::min(resident, fittingBlocks(device, kernel, threads, sharedBytes));
}

void launchKernel(const Queue& queue, const Grid& grid, const void* kernel, void** arguments) {
    const DeviceInfo& device = *queue.device;
    const std::size_t atOnce = grid.kind == Grid::Queued ? 1 : std::max<std::size_t>(1, grid.blocks);
    const auto fitting = static_cast<std::size_t>(fittingBlocks(device, kernel, grid.threads, grid.sharedBytes));
    if (atOnce > fitting * device.multiprocessors)
        throw DeviceError("The GPU has not enough threads or shared memory to run " + std::to_string(atOnce) + " × " +
                          std::to_string(grid.threads) + " threads at once, with " +
                          std::to_string(staticSharedBytes(kernel) + grid.sharedBytes) + " bytes for each block.");
    allowSharedMemory(device, kernel, grid.sharedBytes);
    const dim3 blocks(static_cast<unsigned>(grid.blocks), static_cast<unsigned>(grid.layers));
    const dim3 threads(static_cast<unsigned>(grid.threads));
    checkCuda(grid.kind == Grid::Cooperative
                  ? cudaLaunchCooperativeKernel(kernel, blocks, threads, arguments, grid.sharedBytes, queue.stream)
                  : cudaLaunchKernel(kernel, blocks, threads, arguments, grid.sharedBytes, queue.stream));
}

} // namespace lloyd::cuda
