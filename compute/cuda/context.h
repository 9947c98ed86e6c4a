#pragma once

#include "compute/cuda/device_buffer.h"
#include "compute/cuda/device_memory.h"
#include "compute/cuda/pipeline.h"

namespace lloyd::cuda {

/// A GPU with the backend's main stream, memory pool and pipeline. Work on device-resident data goes through the main
/// stream, and bulk transfers go through the pipeline.
class Context {
public:
    explicit Context(const Chunking& chunking);
    ~Context();

    const DeviceInfo& device() const { return m_device; }
    Queue queue() const { return {m_stream.get(), &m_device}; }
    DeviceMemory& memory() { return m_memory; }
    Pipeline& pipeline() { return m_pipeline; }

    /// Opens a named range for profilers and the timeline, which lasts until the result is destroyed.
    ProfilerRange profile(const char* name) const { return {name, m_chunking.timeline}; }

    /// Allocates an uninitialised array. This may evict points from the device: see `DeviceMemory::allocate`.
    template <typename T>
    DeviceBuffer<T> allocate(std::size_t count) {
        return {m_memory.allocate(count * sizeof(T)), count, m_stream.get()};
    }

    template <typename T>
    DeviceBuffer<T> zeros(std::size_t count) {
        DeviceBuffer<T> buffer = allocate<T>(count);
        clear(buffer);
        return buffer;
    }

    template <typename T>
    void clear(const DeviceBuffer<T>& buffer) {
        clear(buffer.data(), buffer.size() * sizeof(T));
    }
    void clear(void* device, std::size_t bytes) { checkCuda(cudaMemsetAsync(device, 0, bytes, m_stream.get())); }

    /// Queues the upload of a small array. `host` may be freed as soon as the call returns.
    void uploadSmall(const void* host, void* device, std::size_t bytes);

    /// Uploads a small array into a new buffer.
    template <typename Range>
    auto toDevice(const Range& host) {
        auto buffer = allocate<std::ranges::range_value_t<Range>>(std::size(host));
        uploadSmall(std::data(host), buffer.data(), std::span(host).size_bytes());
        return buffer;
    }

    /// Waits for the stream, and returns a copy of a small array.
    template <typename T>
    std::vector<T> toHost(const T* device, std::size_t count) {
        std::vector<T> host(count);
        downloadSmall(device, host.data(), count * sizeof(T));
        return host;
    }

    template <typename T>
    std::vector<T> toHost(const DeviceBuffer<T>& buffer) {
        return toHost(buffer.data(), buffer.size());
    }

    /// Returns a pinned host buffer that kernels can write to directly. The next download overwrites it.
    std::span<std::byte> landing() const;

    /// Synchronous copies of any size, which report their progress.
    void upload(const void* host, void* device, std::size_t bytes, Pacer& pacer);
    void download(const void* device, void* host, std::size_t bytes, Pacer& pacer);

    /// Estimates the time for `operations` simple instructions on a modest card with this many multiprocessors.
    double estimateMilliseconds(double operations) const;

    /// Returns how many items of `operations` instructions each fill a launch of about one slice. Launches must be
    /// short because a desktop card also drives the display.
    std::size_t itemsPerLaunch(double operations) const;

    /// Calls `launch` for consecutive ranges of `count` items, and waits and polls between them. A range has `most`
    /// items, a multiple of `RowRange::alignment`, or fewer once launches have been measured to take too long.
    void forRanges(std::size_t count, std::size_t most, Pacer& pacer,
                   const std::function<void(RowRange)>& launch) const;

    void synchronize() const { checkCuda(cudaStreamSynchronize(m_stream.get())); }

private:
    void downloadSmall(const void* device, void* host, std::size_t bytes);

    Chunking m_chunking;
    DeviceInfo m_device;
    Stream m_stream;
    DeviceMemory m_memory;
    Pipeline m_pipeline;
    PinnedMemory m_landing; ///< The staging buffer for small downloads.
};

} // namespace lloyd::cuda
