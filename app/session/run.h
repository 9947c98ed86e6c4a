#pragma once

#include "app/session/data.h"
#include "compute/kmeans/frame.h"

#include <optional>

namespace lloyd {

/// All that decides a run on given data. See `Options` for the meanings.
struct RunSettings {
    int k = 6;
    Seeding seeding = Seeding::KMeansPlusPlus;
    std::uint64_t seed = 0;
    int restarts = 1;
    int maxIterations = 300;
    double tolerance = 0;
    BackendChoice backend = BackendChoice::Auto;

    Options options() const;
    bool operator==(const RunSettings&) const = default;
};

/// What is known only when a run has finished.
struct RunSummary {
    int iterations = 0;
    int updates = 0;
    bool converged = false;
    Timings timings;
    std::optional<double> psnr = {}; ///< Of an image's final palette, in dB.
    QStringList notes = {};
};

/// One clustering of one data set, as far as it has come. Any number of views may show it.
struct Run {
    std::shared_ptr<const Data> data;
    RunSettings settings;
    std::vector<Frame> frames = {};
    bool growing = true;                    ///< Whether more frames may come.
    std::optional<RunSummary> summary = {}; ///< Missing while it grows, and for good if it was stopped.

    /// The number of the last iteration so far.
    int iterations() const { return frames.empty() ? 0 : frames.back().iteration; }
};

/// Clusters `data`, or quantizes it if it is an image. Call on the worker's thread.
RunSummary makeRun(const Data& data, const RunSettings& settings, Pacer& pacer, const FrameSink& frames);

} // namespace lloyd
