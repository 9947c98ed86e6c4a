#pragma once

#include "compute/core/timeline.h"
#include "compute/cuda/device/check.h"

#include <nvtx3/nvToolsExt.h>

#include <memory>
#include <type_traits>

// The deleter for the move-only owners of CUDA resources. It ignores errors, since after a fault every call fails.

namespace lloyd::cuda {

template <auto Destroy>
struct Release {
    template <typename Handle>
    void operator()(Handle handle) const noexcept {
        Destroy(handle);
    }
};

using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Release<cudaStreamDestroy>>;
using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Release<cudaEventDestroy>>;
using MemoryPool = std::unique_ptr<std::remove_pointer_t<cudaMemPool_t>, Release<cudaMemPoolDestroy>>;
using PlainDeviceMemory = std::unique_ptr<void, Release<cudaFree>>;
using PinnedMemory = std::unique_ptr<std::byte, Release<cudaFreeHost>>;

/// Creates a stream, by default one that does not synchronize with the default stream.
inline Stream makeStream(unsigned flags = cudaStreamNonBlocking) {
    cudaStream_t stream = nullptr;
    checkCuda(cudaStreamCreateWithFlags(&stream, flags));
    return Stream(stream);
}

inline Event makeEvent(unsigned flags = cudaEventDisableTiming) {
    cudaEvent_t event = nullptr;
    checkCuda(cudaEventCreateWithFlags(&event, flags));
    return Event(event);
}

inline PinnedMemory makePinned(std::size_t bytes) {
    void* memory = nullptr;
    checkCuda(cudaMallocHost(&memory, bytes));
    return PinnedMemory(static_cast<std::byte*>(memory));
}

/// Names a span of host time for NVIDIA's profilers, and for a timeline if there is one.
class ProfilerRange {
public:
    ProfilerRange(const char* name, Timeline* timeline) : m_timeline(timeline) {
        if (timeline) {
            m_index = timeline->spans.size();
            timeline->spans.push_back({.name = name, .lane = Span::backendLane, .begin = timeline->now()});
        }
        nvtxRangePushA(name);
    }
    ~ProfilerRange() {
        nvtxRangePop();
        if (m_timeline) m_timeline->spans[m_index].end = m_timeline->now();
    }
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;

private:
    Timeline* m_timeline;
    std::size_t m_index = 0;
};

} // namespace lloyd::cuda
