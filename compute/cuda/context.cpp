#include "compute/cuda/context.h"

#include "compute/core/text.h"

#include <algorithm>
#include <limits>

namespace lloyd::cuda {
namespace {

/// Up to here, a copy is quicker on the main stream than through the pipeline.
constexpr std::size_t smallCopyBytes = 512 << 10;
/// What is left free for the display and the driver.
constexpr std::size_t spareBytes = 128 << 20;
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

/// Even a copy that fits one chunk is cut in a few pieces, so that its two halves overlap.
std::size_t pieceSize(std::size_t bytes) {
    return std::clamp(roundUp(bytes / 4, hostCopyGrain), 8 * hostCopyGrain, Pipeline::chunkBytes);
}

} // namespace

Context::Context(const Chunking& chunking)
    : m_chunking(chunking),
      m_device(selectDevice()),
      m_pool(makePool(m_device.index)),
      m_stream(makeStream()),
      m_pipeline(queue(), chunking),
      m_landing(makePinned(smallCopyBytes)) {
    // A pool's first memory takes some 10 ms to get, which would otherwise show as the first upload's time.
    allocate<std::byte>(room(firstPoolBytes));
    takePeakMemory();
}

Context::~Context() {
    cudaStreamSynchronize(m_stream.get());
}

void* Context::allocateBytes(std::size_t bytes) {
    void* memory = nullptr;
    if (bytes > 0) checkCuda(cudaMallocFromPoolAsync(&memory, bytes, m_pool.get(), m_stream.get()));
    return memory;
}

std::span<std::byte> Context::landing() const {
    return {m_landing.get(), smallCopyBytes};
}

void Context::uploadSmall(const void* host, void* device, std::size_t bytes) {
    if (bytes > smallCopyBytes) {
        Pacer unwatched;
        upload(host, device, bytes, unwatched);
    } else if (bytes > 0) { // The driver has its own copy of pageable memory when this returns.
        checkCuda(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, m_stream.get()));
    }
}

void Context::downloadSmall(const void* device, void* host, std::size_t bytes) {
    if (bytes > smallCopyBytes) {
        Pacer unwatched;
        download(device, host, bytes, unwatched);
    } else if (bytes > 0) {
        checkCuda(cudaMemcpyAsync(m_landing.get(), device, bytes, cudaMemcpyDefault, m_stream.get()));
        synchronize();
        std::memcpy(host, m_landing.get(), bytes);
    }
}

void Context::upload(const void* host, void* device, std::size_t bytes, Pacer& pacer) {
    if (bytes == 0) return;
    const auto range = profile("upload");
    pacer.report(Phase::Upload);
    const std::size_t piece = pieceSize(bytes);
    const auto issue = [&](const Chunk& chunk) {
        const std::size_t offset = chunk.index * piece, size = std::min(piece, bytes - offset);
        copyOnHost(static_cast<const std::byte*>(host) + offset, chunk.host, size);
        chunk.upload(static_cast<std::byte*>(device) + offset, size);
    };
    m_pipeline.run({divideUp(bytes, piece), piece, issue, {}, Phase::Upload}, pacer);
}

void Context::download(const void* device, void* host, std::size_t bytes, Pacer& pacer) {
    if (bytes <= smallCopyBytes) return downloadSmall(device, host, bytes);
    const auto range = profile("download");
    faultIn(host, bytes);
    const std::size_t piece = pieceSize(bytes);
    const auto sizeOf = [&](const Chunk& chunk) { return std::min(piece, bytes - chunk.index * piece); };
    const auto issue = [&](const Chunk& chunk) {
        chunk.download(static_cast<const std::byte*>(device) + chunk.index * piece, sizeOf(chunk));
    };
    const auto retire = [&](const Chunk& chunk) {
        copyOnHost(chunk.host, static_cast<std::byte*>(host) + chunk.index * piece, sizeOf(chunk));
    };
    m_pipeline.run({divideUp(bytes, piece), piece, issue, retire, Phase::Download}, pacer);
}

std::size_t Context::poolBytes(cudaMemPoolAttr which) const {
    std::uint64_t bytes = 0;
    checkCuda(cudaMemPoolGetAttribute(m_pool.get(), which, &bytes));
    return bytes;
}

std::size_t Context::room(std::size_t wanted) const {
    const std::size_t used = poolBytes(cudaMemPoolAttrUsedMemCurrent);
    if (const std::size_t limit = m_chunking.deviceBytes; limit > 0)
        wanted = std::min(wanted, limit - std::min(limit, used));
    const std::size_t pooled = poolBytes(cudaMemPoolAttrReservedMemCurrent) - used;
    if (wanted <= pooled) return wanted; // Asking the driver takes far longer.
    std::size_t free = 0, total = 0;
    checkCuda(cudaMemGetInfo(&free, &total));
    return std::min(wanted, pooled + free - std::min(free, spareBytes));
}

void Context::requireRoom(std::size_t bytes, const std::string& purpose) const {
    if (const std::size_t left = room(bytes); left < bytes)
        throw DeviceError(purpose + " need " + byteSize(static_cast<double>(bytes)) +
                          " of the GPU's memory, but only " + byteSize(static_cast<double>(left)) +
                          (m_chunking.deviceBytes > 0 ? " is left within the limit. Raise it"
                                                      : " is free. Close other programs that use it") +
                          ", or choose the CPU backend.");
}

std::size_t Context::takePeakMemory() {
    synchronize();
    const std::size_t peak = poolBytes(cudaMemPoolAttrUsedMemHigh);
    std::uint64_t zero = 0;
    checkCuda(cudaMemPoolSetAttribute(m_pool.get(), cudaMemPoolAttrUsedMemHigh, &zero));
    return std::max(peak, poolBytes(cudaMemPoolAttrUsedMemCurrent));
}

double Context::estimateMilliseconds(double operations) const {
    constexpr double perMultiprocessorAndMillisecond = 64 * 1.5e6; // 64 lanes at 1.5 GHz.
    return operations / (perMultiprocessorAndMillisecond * m_device.multiprocessors);
}

std::size_t Context::itemsPerLaunch(double operations) const {
    return static_cast<std::size_t>(Pacer::sliceMilliseconds / estimateMilliseconds(operations)) + 1;
}

void Context::trimMemory() noexcept {
    cudaStreamSynchronize(m_stream.get());
    cudaMemPoolTrimTo(m_pool.get(), poolReserve);
}

} // namespace lloyd::cuda
