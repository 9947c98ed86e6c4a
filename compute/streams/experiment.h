#pragma once

#include "compute/streams/chunked_job.h"

namespace lloyd {

enum class StreamsJob { KMeansPass, DistanceMatrix, MatrixProduct };

/// All that decides an experiment with streams.
struct StreamsSetup {
    static constexpr int mostChunks = 64;

    StreamsJob job = StreamsJob::DistanceMatrix;
    int chunks = 8;
    bool pinned = true;
    Issuing issuing = {};

    bool operator==(const StreamsSetup&) const = default;
};

/// What an experiment showed.
struct StreamsOutcome {
    StreamsSetup setup;
    std::string device;
    int copyEngines = 0;
    std::vector<Span> spans = {};     ///< From 0.
    double oneStreamMilliseconds = 0; ///< With the same chunks, memory and order.
    bool matchesCpu = false;          ///< Whether every byte of the result is what the CPU backend gives.

    double milliseconds() const { return endOf(spans); }
    double speedup() const { return oneStreamMilliseconds / milliseconds(); }

    /// For how long any span of this kind was under way.
    double busyMilliseconds(SpanKind kind) const;

    /// The share of the total in which at least two of uploading, computing and downloading went on at once.
    double overlappedShare() const;

    /// A sentence or two on why it came out so.
    std::string explanation() const;

    static double endOf(std::span<const Span> spans);
};

} // namespace lloyd
