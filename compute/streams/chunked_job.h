#pragma once

#include "compute/core/timeline.h"
#include "compute/neighbors/pair_rules.h"

namespace lloyd {

enum class IssueOrder {
    ChunkByChunk, ///< Upload, kernel and download of one chunk, then those of the next.
    StageByStage, ///< All uploads, then all kernels, then all downloads.
};

/// How a job's chunks are handed to the GPU. Chunk c goes to stream c mod `streams`.
struct Issuing {
    int streams = 4;
    IssueOrder order = IssueOrder::ChunkByChunk;
    /// The classic mistake: the streams are blocking ones, and each kernel is followed by a call on the default stream.
    bool defaultStreamCall = false;

    bool operator==(const Issuing&) const = default;
};

/// Work on the rows of `tables.first`, which go to the GPU in chunks, against `tables.second`, which is there already.
struct Workload {
    PairView tables; ///< In host memory. The first table's row count is a multiple of four.
    /// If true, a row's result is the 16-bit index of its nearest row in the second table, not its row of the matrix.
    bool labelsOnly = false;

    std::size_t resultBytesPerRow() const {
        return labelsOnly ? sizeof(std::uint16_t) : tables.second.rows * sizeof(float);
    }
};

/// A workload that is cut into chunks, with its host and device memory.
class ChunkedJob {
public:
    virtual ~ChunkedJob() = default;

    /// Clears the result, does the work, and returns the spans measured on the GPU's clock, starting at 0.
    virtual std::vector<Span> run(const Issuing& issuing) = 0;

    virtual std::span<const std::byte> result() const = 0;
    virtual int copyEngines() const = 0;
};

} // namespace lloyd
