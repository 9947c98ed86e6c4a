#pragma once

#include "compute/streams/chunked_job.h"

namespace lloyd {

enum class StreamsJob { KMeansPass, DistanceMatrix, MatrixProduct };

/// The settings of an experiment with CUDA streams.
struct StreamsSetup {
    static constexpr int mostChunks = 64;

    StreamsJob job = StreamsJob::DistanceMatrix;
    int chunks = 8;
    bool pinned = true;
    Issuing issuing = {};

    bool operator==(const StreamsSetup&) const = default;
};

/// The measurements of an experiment.
struct StreamsOutcome {
    StreamsSetup setup;
    std::string device;
    int copyEngines = 0;
    std::vector<Span> spans = {};     ///< Times start at 0.
    double oneStreamMilliseconds = 0; ///< The time of the same setup on a single stream.
    bool matchesCpu = false;          ///< Whether every byte of the result is what the CPU backend gives.

    double milliseconds() const { return endOf(spans); }
    double speedup() const { return oneStreamMilliseconds / milliseconds(); }

    /// Returns the time during which at least one span of this kind was under way.
    double busyMilliseconds(SpanKind kind) const;

    /// The share of the total in which at least two of uploading, computing and downloading went on at once.
    double overlappedShare() const;

    /// Explains the measured overlap to the user, in a sentence or two.
    std::string explanation() const;

    static double endOf(std::span<const Span> spans);
};

} // namespace lloyd
