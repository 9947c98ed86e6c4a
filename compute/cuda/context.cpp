#include "compute/cuda/context.h"

#include "compute/core/portable.h"

#include <algorithm>
#include <limits>

namespace lloyd::cuda {
namespace {

constexpr std::size_t bytesPerSlice = 64 << 20;
constexpr std::size_t firstPoolBytes = 32 << 20;
constexpr std::size_t poolReserve = 512 << 20;

MemoryPool makePool(int device) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, device};
    cudaMemPool_t handle = nullptr;
    checkCuda(cudaMemPoolCreate(&handle, &properties));
    MemoryPool pool(handle);
    // By default a pool gives its memory back at every synchronization, and each run would pay to get it again.
    std::uint64_t threshold = std::numeric_limits<std::uint64_t>::max();
    checkCuda(cudaMemPoolSetAttribute(handle, cudaMemPoolAttrReleaseThreshold, &threshold));
    return pool;
}

} // namespace

Context::Context()
    : m_device(selectDevice()), m_pool(makePool(m_device.index)), m_stream(makeStream()), m_staging(m_stream.get()) {
    // A pool's first memory takes some 10 ms to get, which would otherwise show as the first upload's time.
    allocate<std::byte>(firstPoolBytes);
    synchronize();
}

Context::~Context() {
    cudaStreamSynchronize(m_stream.get());
}

void* Context::allocateBytes(std::size_t bytes) {
    void* memory = nullptr;
    if (bytes > 0) checkCuda(cudaMallocFromPoolAsync(&memory, bytes, m_pool.get(), m_stream.get()));
    return memory;
}

void Context::upload(const void* host, void* device, std::size_t bytes, Pacer& pacer) {
    const ProfilerRange range("upload");
    for (std::size_t offset = 0; offset < bytes; offset += bytesPerSlice) {
        pacer.report(Phase::Upload, static_cast<double>(offset) / static_cast<double>(bytes));
        m_staging.upload(static_cast<const std::byte*>(host) + offset, static_cast<std::byte*>(device) + offset,
                         std::min(bytesPerSlice, bytes - offset));
        synchronize();
    }
}

void Context::download(const void* device, void* host, std::size_t bytes, Pacer& pacer) {
    const ProfilerRange range("download");
    for (std::size_t offset = 0; offset < bytes; offset += bytesPerSlice) {
        if (offset > 0) pacer.report(Phase::Download, static_cast<double>(offset) / static_cast<double>(bytes));
        m_staging.download(static_cast<const std::byte*>(device) + offset, static_cast<std::byte*>(host) + offset,
                           std::min(bytesPerSlice, bytes - offset));
    }
}

double Context::estimateMilliseconds(double operations) const {
    constexpr double perMultiprocessorAndMillisecond = 64 * 1.5e6; // 64 lanes at 1.5 GHz.
    return operations / (perMultiprocessorAndMillisecond * m_device.multiprocessors);
}

void Context::forRanges(std::size_t rows, double operationsPerRow, Pacer& pacer,
                        const std::function<void(RowRange)>& launch) const {
    const auto fitting = static_cast<std::size_t>(Pacer::sliceMilliseconds / estimateMilliseconds(operationsPerRow));
    const std::size_t step = roundUp(fitting + 1, RowRange::alignment);
    for (std::size_t begin = 0; begin < rows; begin += step) {
        if (begin > 0) {
            synchronize();
            pacer.poll();
        }
        launch({begin, std::min(rows, begin + step)});
    }
}

void Context::trimMemory() noexcept {
    cudaStreamSynchronize(m_stream.get());
    cudaMemPoolTrimTo(m_pool.get(), poolReserve);
}

} // namespace lloyd::cuda
