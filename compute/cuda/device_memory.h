#pragma once

#include "compute/cuda/device/device.h"
#include "compute/cuda/device/handles.h"

#include <vector>

namespace lloyd::cuda {

/// Data on the device that can move to the host when memory runs out.
class Evictable {
public:
    /// The bytes that `evict` would free, which is 0 while the data cannot be moved.
    virtual std::size_t evictableBytes() const = 0;
    virtual void evict() = 0;

protected:
    ~Evictable() = default;
};

/// The backend's pool of device memory. It evicts data to keep a share of the card free for the desktop and other
/// programs. Only an essential allocation may cut into that share, and it takes at most half of what is still free.
class DeviceMemory {
public:
    /// Memory is allocated in the order of `stream`. Both it and `device` must outlive the pool. `limit` is
    /// `Chunking::deviceBytes`.
    DeviceMemory(const DeviceInfo& device, cudaStream_t stream, std::size_t limit);

    /// If there is no room, it evicts data until there is, or throws `OutOfDeviceMemory`. So any pointer into evictable
    /// data may be stale after this call, and after a poll, in which other work may allocate.
    void* allocate(std::size_t bytes);

    /// Whether an optional allocation, such as a sorted copy of the points, fits without cutting into the desktop's
    /// share or exceeding the configured limit.
    bool canSpare(std::size_t bytes) const;

    /// Returns how many more bytes, up to `wanted`, fit without eviction and within the configured limit.
    std::size_t room(std::size_t wanted) const;

    /// Evicts data until `bytes` fit, or throws `OutOfDeviceMemory` naming `purpose` ("The two tables").
    void makeRoom(std::size_t bytes, const std::string& purpose);

    /// `data` must be removed before it is destroyed.
    void addEvictable(Evictable& data);
    void removeEvictable(Evictable& data) { std::erase(m_evictable, &data); }

    /// See `Backend::takePeakMemory`.
    std::size_t takePeak();

    /// Returns the pool's unused memory to the system, except for a reserve that depends on the card's size.
    void trim() noexcept;

    /// Returns all unused memory to the system. On a full card the desktop needs it, and so does the driver, to load a
    /// kernel or create a stream.
    void release();

private:
    enum class Need { Optional, Essential };

    std::size_t poolBytes(cudaMemPoolAttr which) const;
    std::size_t withinLimit(std::size_t wanted) const;
    std::size_t roomOnCard(std::size_t wanted, Need need) const;
    bool evictLargest();
    void takeDriverReserve();

    const DeviceInfo& m_device;
    cudaStream_t m_stream;
    std::size_t m_limit;
    MemoryPool m_pool;
    /// Memory that `release` frees for the driver. It lies outside the pool, which can free only wholly unused blocks.
    PlainDeviceMemory m_driverReserve;
    std::size_t m_takenSinceTrim = 0; ///< Lets `trim` skip its driver calls after a small run.
    std::vector<Evictable*> m_evictable;
};

} // namespace lloyd::cuda
