#include "compute/cuda/context.h"

#include "compute/cuda/launch_sizer.h"

#include <algorithm>

namespace lloyd::cuda {
namespace {

/// Up to this size, a copy is quicker on the main stream than through the pipeline.
constexpr std::size_t smallCopyBytes = 512 << 10;
constexpr std::size_t firstPoolBytes = 32 << 20;

/// Returns the chunk size for a copy. Even a small copy is split, so that staging on the host overlaps the transfer.
std::size_t pieceSize(std::size_t bytes) {
    return std::clamp(roundUp(bytes / 4, hostCopyGrain), 8 * hostCopyGrain, Pipeline::chunkBytes);
}

} // namespace

Context::Context(const Chunking& chunking)
    : m_chunking(chunking),
      m_device(selectDevice()),
      m_stream(makeStream()),
      m_memory(m_device, m_stream.get(), chunking.deviceBytes),
      m_pipeline(queue(), chunking),
      m_landing(makePinned(smallCopyBytes)) {
    // A pool's first memory takes some 10 ms to get, which would otherwise show as the first upload's time.
    allocate<std::byte>(m_memory.room(firstPoolBytes));
    m_memory.takePeak();
}

Context::~Context() {
    cudaStreamSynchronize(m_stream.get());
}

std::span<std::byte> Context::landing() const {
    return {m_landing.get(), smallCopyBytes};
}

void Context::uploadSmall(const void* host, void* device, std::size_t bytes) {
    if (bytes > smallCopyBytes) {
        Pacer unwatched;
        upload(host, device, bytes, unwatched);
    } else if (bytes > 0) { // The driver stages pageable memory before the call returns.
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

double Context::estimateMilliseconds(double operations) const {
    constexpr double perMultiprocessorAndMillisecond = 64 * 1.5e6; // 64 CUDA cores at 1.5 GHz.
    return operations / (perMultiprocessorAndMillisecond * m_device.multiprocessors);
}

std::size_t Context::itemsPerLaunch(double operations) const {
    return static_cast<std::size_t>(Pacer::sliceMilliseconds / estimateMilliseconds(operations)) + 1;
}

void Context::forRanges(std::size_t count, std::size_t most, Pacer& pacer,
                        const std::function<void(RowRange)>& launch) const {
    LaunchSizer sizer(most, most);
    for (std::size_t begin = 0; begin < count;) {
        const RowRange range{begin, std::min(count, begin + roundUp(sizer.items(), RowRange::alignment))};
        Stopwatch watch(pacer);
        launch(range);
        begin = range.end;
        if (begin == count) return;
        synchronize();
        sizer.record(range.size(), watch.lap());
        pacer.poll();
    }
}

} // namespace lloyd::cuda
