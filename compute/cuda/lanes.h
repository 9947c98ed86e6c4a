#pragma once

#include "compute/core/timeline.h"
#include "compute/cuda/device/handles.h"
#include "compute/cuda/device/queue.h"

#include <functional>

namespace lloyd::cuda {

/// A set of concurrent CUDA streams that can time their work. Chunk c goes to stream c mod the number of streams.
class Lanes {
public:
    /// `device` must outlive this object. `flags` are passed to `cudaStreamCreateWithFlags`.
    Lanes(int count, const DeviceInfo& device, unsigned flags = cudaStreamNonBlocking);

    /// Starts a job that is ordered after the work queued on `earlier`. If `timed`, this call waits for that work, and
    /// the job's clock starts at 0.
    void begin(cudaStream_t earlier, bool timed);

    /// Makes the chunk's stream wait for all work that is now queued on `earlier`.
    void follow(std::size_t chunk, cudaStream_t earlier);

    /// These queue work, and return at once unless the host's memory is pageable.
    void upload(std::size_t chunk, const void* host, void* device, std::size_t bytes);
    void compute(std::size_t chunk, const char* name, const std::function<void(const Queue&)>& launch);
    void download(std::size_t chunk, const void* device, void* host, std::size_t bytes);
    /// Downloads `rows` rows of `bytes` each, which are `pitch` bytes apart on both the device and the host.
    void downloadRows(std::size_t chunk, const void* device, void* host, std::size_t bytes, std::size_t rows,
                      std::size_t pitch);

    /// Whether all that was queued on the chunk's stream is done.
    bool isIdle(std::size_t chunk) const { return cudaStreamQuery(streamOf(chunk)) == cudaSuccess; }

    /// Clears one word on the default stream, which the engine itself never uses.
    void callOnDefaultStream(std::size_t chunk, int* word);

    cudaStream_t streamOf(std::size_t chunk) const { return m_streams[chunk % m_streams.size()].get(); }

    /// Waits for the job, and returns its spans if it was timed.
    std::vector<Span> finish();

    /// Waits for the job after a failure, so that its memory can be freed.
    void abandon() noexcept;

private:
    int laneOf(std::size_t chunk) const { return 1 + static_cast<int>(chunk % m_streams.size()); }
    void issue(Span span, cudaStream_t stream, const std::function<void()>& work);
    void mark(std::size_t index, cudaStream_t stream);

    std::vector<Stream> m_streams;
    const DeviceInfo* m_device;
    Event m_origin;
    Event m_followed = makeEvent();
    bool m_timed = false;
    std::vector<Span> m_spans;
    std::vector<Event> m_marks; ///< A begin and an end event for each span, reused by the next job.
};

} // namespace lloyd::cuda
