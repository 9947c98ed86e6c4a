#pragma once

#include "compute/cuda/handles.h"

#include <array>

namespace lloyd::cuda {

/// Copies between ordinary host memory and the device through a ring of pinned buffers, so that the host's threads fill
/// or empty one while the copy engine works on another. The driver's own path for such memory is several times slower.
class Staging {
public:
    /// The stream must outlive it.
    explicit Staging(cudaStream_t stream);

    /// Queues the copy. `host` is not needed after the call.
    void upload(const void* host, void* device, std::size_t bytes);

    /// Returns when the copy, and so all earlier work on the stream, is done.
    void download(const void* device, void* host, std::size_t bytes);

private:
    struct Slot {
        std::byte* memory = nullptr;
        Event copied;
    };

    cudaStream_t m_stream;
    PinnedMemory m_memory;
    std::array<Slot, 4> m_slots;
    std::size_t m_next = 0;
};

} // namespace lloyd::cuda
