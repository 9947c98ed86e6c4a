#pragma once

#include "compute/cuda/device/device.h"
#include "compute/cuda/device/handles.h"

#include <vector>

namespace lloyd::cuda {

/// Data on the device that can move to the host when memory runs out.
class Evictable {
public:
    /// What `evict` would free, which is 0 while the data cannot move.
    virtual std::size_t evictableBytes() const = 0;
    virtual void evict() = 0;

protected:
    ~Evictable() = default;
};

/// The backend's pool of device memory. It leaves a share of the card free for the desktop and other programs, and
/// evicts data to keep it so. Only what the work cannot do without may go beyond that, to half of what is still free.
class DeviceMemory {
public:
    /// Memory is allocated in the order of `stream`. Both it and `device` must outlive the pool. `limit` is
    /// `Chunking::deviceBytes`.
    DeviceMemory(const DeviceInfo& device, cudaStream_t stream, std::size_t limit);

    /// If there is no room, it evicts data until there is, or throws `OutOfDeviceMemory`. So any pointer into evictable
    /// data may be stale after this call, and after a poll, in which other work may allocate.
    void* allocate(std::size_t bytes);

    /// Whether something that merely saves time, such as a copy of the points, fits beside the desktop's share and
    /// within any limit that was set.
    bool canSpare(std::size_t bytes) const;

    /// How much more the work may take, up to `wanted`, without evicting and within any limit that was set.
    std::size_t room(std::size_t wanted) const;

    /// Evicts data until there is that much room, or throws `OutOfDeviceMemory` naming `purpose` ("The two tables").
    void makeRoom(std::size_t bytes, const std::string& purpose);

    /// `data` must be removed before it is destroyed.
    void addEvictable(Evictable& data);
    void removeEvictable(Evictable& data) { std::erase(m_evictable, &data); }

    /// See `Backend::takePeakMemory`.
    std::size_t takePeak();

    /// Gives the system back what the pool holds unused, beyond a reserve that suits the card.
    void trim() noexcept;

    /// Gives all of that back. When the card is full, the desktop needs it, and so does the driver, to load a kernel or
    /// make a stream.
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
    /// Kept outside the pool for `release` to free, as the pool can only give back blocks that are wholly unused.
    PlainDeviceMemory m_driverReserve;
    std::size_t m_takenSinceTrim = 0; ///< Lets a small run do without asking the driver.
    std::vector<Evictable*> m_evictable;
};

} // namespace lloyd::cuda
