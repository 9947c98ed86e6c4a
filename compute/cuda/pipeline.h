#pragma once

#include "compute/backend/backend.h"
#include "compute/cuda/host_memory.h"
#include "compute/cuda/lanes.h"

namespace lloyd::cuda {

/// One chunk of a pipeline job, with its slot in the ring of buffers.
struct Chunk {
    std::size_t index;
    std::size_t slot; ///< Below `Pipeline::slots()`. No two chunks in flight share one, so it can index device buffers.
    std::byte* host;
    Lanes& lanes;

    /// Orders the chunk's next operations after all work that is now queued on `stream`.
    void follow(cudaStream_t stream) const { lanes.follow(index, stream); }
    void upload(void* device, std::size_t bytes) const { lanes.upload(index, host, device, bytes); }
    void compute(const char* name, const std::function<void(const Queue&)>& launch) const {
        lanes.compute(index, name, launch);
    }
    void download(const void* device, std::size_t bytes) const { lanes.download(index, device, host, bytes); }
};

struct PipelineJob {
    std::size_t chunks = 0;
    std::size_t hostBytes = 0; ///< The size of each chunk's host buffer.
    /// Fills the chunk's host buffer, if it has an input, and queues its copies and kernels.
    std::function<void(const Chunk&)> issue;
    /// Called for each chunk in order, once all that it queued is done.
    std::function<void(const Chunk&)> retire = {};
    std::optional<Phase> phase = {}; ///< Reports the share done as this phase's progress.
    /// Called before each chunk is issued. Once it returns true, no more chunks are issued.
    std::function<bool()> ended = {};
};

/// Moves work in chunks through a ring of pinned buffers and over several streams, so that the host's threads fill or
/// empty one buffer while the copy engines and the kernels work on others. An event says when a buffer is free again.
class Pipeline {
public:
    /// The chunk size for which the ring's buffers are allocated up front.
    static constexpr std::size_t chunkBytes = 8 << 20;

    /// Jobs follow what is queued on `main`, whose stream must outlive the pipeline.
    Pipeline(Queue main, const Chunking& chunking);

    std::size_t slots() const { return static_cast<std::size_t>(std::max(4, m_chunking.streams)); }

    /// Runs the job, and leaves nothing in flight when it returns or throws. It polls while chunks are in flight, so a
    /// job that starts within a poll gets a ring of its own.
    void run(const PipelineJob& job, Pacer& pacer);

private:
    struct Ring {
        Lanes lanes;
        HostMemory memory;
        std::vector<Event> done;
    };

    Ring makeRing() const;
    void runOn(Ring& ring, const PipelineJob& job, Pacer& pacer) const;

    Queue m_main;
    Chunking m_chunking;
    std::vector<Ring> m_idle;
};

} // namespace lloyd::cuda
