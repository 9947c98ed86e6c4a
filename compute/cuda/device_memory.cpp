#include "compute/cuda/device_memory.h"

#include "compute/core/text.h"

#include <algorithm>
#include <limits>

namespace lloyd::cuda {
namespace {

constexpr std::size_t megabyte = 1 << 20;

/// An allocation below this size is made without asking how much is free.
constexpr std::size_t smallBytes = 4 * megabyte;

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

std::size_t leftOf(std::size_t whole, std::size_t taken) {
    return whole - std::min(whole, taken);
}

std::size_t desktopShare(std::size_t total) {
    return std::clamp(total / 8, 512 * megabyte, 2048 * megabyte);
}

} // namespace

DeviceMemory::DeviceMemory(const DeviceInfo& device, cudaStream_t stream, std::size_t limit)
    : m_device(device), m_stream(stream), m_limit(limit), m_pool(makePool(device.index)) {
    takeDriverReserve();
}

void DeviceMemory::takeDriverReserve() {
    void* reserve = nullptr;
    if (m_driverReserve) return;
    if (cudaMalloc(&reserve, 16 * megabyte) != cudaSuccess) cudaGetLastError(); // The reserve is optional.
    m_driverReserve.reset(reserve);
}

void DeviceMemory::addEvictable(Evictable& data) {
    if (data.evictableBytes() > 0) takeDriverReserve();
    m_evictable.push_back(&data);
}

void* DeviceMemory::allocate(std::size_t bytes) {
    if (bytes == 0) return nullptr;
    m_takenSinceTrim += bytes;
    void* memory = nullptr;
    const auto tryFor = [&](Need need) {
        if (bytes >= smallBytes && roomOnCard(bytes, need) < bytes) return cudaErrorMemoryAllocation;
        const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, m_pool.get(), m_stream);
        if (status != cudaSuccess) cudaGetLastError(); // Otherwise CUB's next launch would report it.
        return status;
    };
    cudaError_t status = tryFor(Need::Optional);
    while (status == cudaErrorMemoryAllocation && evictLargest()) status = tryFor(Need::Optional);
    checkCuda(status == cudaErrorMemoryAllocation ? tryFor(Need::Essential) : status);
    return memory;
}

bool DeviceMemory::evictLargest() {
    const auto largest = std::ranges::max_element(m_evictable, {}, &Evictable::evictableBytes);
    if (largest == m_evictable.end() || (*largest)->evictableBytes() == 0) return false;
    (*largest)->evict();
    return true;
}

void DeviceMemory::release() {
    checkCuda(cudaStreamSynchronize(m_stream));
    checkCuda(cudaMemPoolTrimTo(m_pool.get(), 0));
    m_driverReserve.reset();
}

std::size_t DeviceMemory::poolBytes(cudaMemPoolAttr which) const {
    std::uint64_t bytes = 0;
    checkCuda(cudaMemPoolGetAttribute(m_pool.get(), which, &bytes));
    return bytes;
}

std::size_t DeviceMemory::roomOnCard(std::size_t wanted, Need need) const {
    const std::size_t used = poolBytes(cudaMemPoolAttrUsedMemCurrent);
    const std::size_t reserved = poolBytes(cudaMemPoolAttrReservedMemCurrent), pooled = leftOf(reserved, used);
    if (wanted <= pooled) return wanted; // This avoids a slow call to the driver.
    std::size_t free = 0, total = 0;
    checkCuda(cudaMemGetInfo(&free, &total));
    free = std::min(free, leftOf(m_device.memory, reserved)); // `LLOYD_GPU_LIMITS` may have lowered the total.
    const std::size_t share = desktopShare(m_device.memory);
    return std::min(wanted, pooled + leftOf(free, need == Need::Essential ? std::min(share, free / 2) : share));
}

std::size_t DeviceMemory::withinLimit(std::size_t wanted) const {
    return m_limit > 0 ? std::min(wanted, leftOf(m_limit, poolBytes(cudaMemPoolAttrUsedMemCurrent))) : wanted;
}

bool DeviceMemory::canSpare(std::size_t bytes) const {
    return roomOnCard(withinLimit(bytes), Need::Optional) == bytes;
}

std::size_t DeviceMemory::room(std::size_t wanted) const {
    return roomOnCard(withinLimit(wanted), Need::Essential);
}

void DeviceMemory::makeRoom(std::size_t bytes, const std::string& purpose) {
    for (std::size_t left = room(bytes); left < bytes; left = room(bytes))
        if (!evictLargest())
            throw OutOfDeviceMemory(purpose + " need " + byteSize(static_cast<double>(bytes)) +
                                    " of the GPU's memory, but only " + byteSize(static_cast<double>(left)) +
                                    (m_limit > 0 ? " is left within the limit. Raise it"
                                                 : " can be spared. Close other programs that use it") +
                                    ", or choose the CPU backend.");
}

std::size_t DeviceMemory::takePeak() {
    checkCuda(cudaStreamSynchronize(m_stream));
    const std::size_t peak = poolBytes(cudaMemPoolAttrUsedMemHigh);
    std::uint64_t zero = 0;
    checkCuda(cudaMemPoolSetAttribute(m_pool.get(), cudaMemPoolAttrUsedMemHigh, &zero));
    return std::max(peak, poolBytes(cudaMemPoolAttrUsedMemCurrent));
}

void DeviceMemory::trim() noexcept {
    if (m_takenSinceTrim < smallBytes) return;
    std::uint64_t used = 0, reserved = 0;
    cudaMemPoolGetAttribute(m_pool.get(), cudaMemPoolAttrUsedMemCurrent, &used);
    cudaMemPoolGetAttribute(m_pool.get(), cudaMemPoolAttrReservedMemCurrent, &reserved);
    const std::size_t most = m_device.memory / 32, idle = std::min(most, 512 * megabyte);
    if (reserved <= idle) m_takenSinceTrim = 0;
    // The next run on the same data needs up to twice the data's size again.
    const std::size_t kept = used + std::clamp<std::size_t>(2 * used, idle, most);
    if (reserved <= kept) return;
    cudaStreamSynchronize(m_stream);
    cudaMemPoolTrimTo(m_pool.get(), kept);
}

} // namespace lloyd::cuda
