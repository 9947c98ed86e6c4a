#pragma once

#include "compute/core/pacer.h"
#include "compute/cuda/device.h"
#include "compute/cuda/kernels/queue.h"
#include "compute/cuda/staging.h"

#include <functional>
#include <span>
#include <vector>

namespace lloyd::cuda {

/// An array on the device, freed in stream order. The `Context` that made it must outlive it.
template <typename T>
class DeviceBuffer {
public:
    DeviceBuffer() = default;
    DeviceBuffer(void* memory, std::size_t count, cudaStream_t stream)
        : m_data(static_cast<T*>(memory), Free{stream}), m_size(count) {}

    /// Null for an empty buffer.
    T* data() const { return m_data.get(); }
    std::size_t size() const { return m_size; }

private:
    struct Free {
        cudaStream_t stream;
        void operator()(T* memory) const noexcept { cudaFreeAsync(memory, stream); }
    };
    std::unique_ptr<T, Free> m_data{nullptr, Free{nullptr}};
    std::size_t m_size = 0;
};

/// A GPU with the backend's one stream, its memory pool and its pinned staging. All work goes through that stream.
class Context {
public:
    Context();
    ~Context();

    const DeviceInfo& device() const { return m_device; }
    Queue queue() const { return {m_stream.get(), m_device.multiprocessors}; }

    /// Uninitialised.
    template <typename T>
    DeviceBuffer<T> allocate(std::size_t count) {
        return {allocateBytes(count * sizeof(T)), count, m_stream.get()};
    }

    template <typename T>
    DeviceBuffer<T> zeros(std::size_t count) {
        DeviceBuffer<T> buffer = allocate<T>(count);
        checkCuda(cudaMemsetAsync(buffer.data(), 0, count * sizeof(T), m_stream.get()));
        return buffer;
    }

    /// Queues a copy of a small array, which is not needed after the call.
    template <typename Range>
    auto toDevice(const Range& host) {
        auto buffer = allocate<std::ranges::range_value_t<Range>>(std::size(host));
        m_staging.upload(std::data(host), buffer.data(), std::span(host).size_bytes());
        return buffer;
    }

    /// Waits for the stream, and returns a copy of a small array.
    template <typename T>
    std::vector<T> toHost(const T* device, std::size_t count) {
        std::vector<T> host(count);
        m_staging.download(device, host.data(), count * sizeof(T));
        return host;
    }

    template <typename T>
    std::vector<T> toHost(const DeviceBuffer<T>& buffer) {
        return toHost(buffer.data(), buffer.size());
    }

    /// Copies of any size, done when they return. They report their progress.
    void upload(const void* host, void* device, std::size_t bytes, Pacer& pacer);
    void download(const void* device, void* host, std::size_t bytes, Pacer& pacer);

    /// How many milliseconds `operations` simple instructions take on a modest card of this size.
    double estimateMilliseconds(double operations) const;

    /// Calls `launch` for consecutive ranges of rows, each small enough for a launch of about one slice of time, and
    /// polls between them. A desktop card also drives the display. The last launch is left in flight.
    void forRanges(std::size_t rows, double operationsPerRow, Pacer& pacer,
                   const std::function<void(RowRange)>& launch) const;

    void synchronize() const { checkCuda(cudaStreamSynchronize(m_stream.get())); }

    /// Gives the system back what the pool holds beyond a modest reserve.
    void trimMemory() noexcept;

private:
    void* allocateBytes(std::size_t bytes);

    DeviceInfo m_device;
    MemoryPool m_pool;
    Stream m_stream;
    Staging m_staging;
};

} // namespace lloyd::cuda
