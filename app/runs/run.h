#pragma once

#include "app/subjects/subject.h"
#include "compute/methods/kmeans/frame.h"

#include <limits>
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
    bool refine = false;
    /// Above 0, this is a table's default refinement: it takes at most so many breaths, and does not follow an edit.
    int breaths = 0;
    ImageSettings image = {};

    // These two say where a table's values above came from, so that a document knows which to choose afresh. No run
    // reads them, and no scene stores them.
    bool sizedEffort = false; ///< `restarts`, `refine` and `breaths` follow k and the table's size.
    bool suggestedK = false;

    static RunSettings of(const Options& options);
    Options options() const;

    /// With the effort that a table gets by default at this k, if `sizedEffort` asks for that.
    RunSettings sizedFor(const PointsInfo& table) const;

    /// With this many starts in place of any default effort, as --restarts gives.
    RunSettings withStarts(int starts) const;

    bool operator==(const RunSettings&) const = default;
};

/// Where a run leaves its course: it goes on from centroids that were placed by hand, or it is improved.
struct Edit {
    int after = -1;                     ///< The last frame that stays. With -1, the edit takes the place of seeding.
    std::vector<double> centroids = {}; ///< Row-major, in the user's units. Empty for Improve.
    std::vector<int> ids = {};

    bool improves() const { return ids.empty(); }
    bool operator==(const Edit&) const = default;
};

/// All that is needed to make a run again, and to show it as it was.
struct Setup {
    static constexpr int atEnd = std::numeric_limits<int>::max();

    DataRecipe recipe;
    RunSettings settings;
    std::vector<Edit> edits = {}; ///< Each is after a later frame than the one before.
    int position = 0;             ///< A frame's index. Past the last frame, it means the last.
    bool playing = true;
    std::optional<FinishSettings> finishing = {}; ///< Nothing leaves a document's as they are.

    /// The last frame of a run with these options. A given start becomes an edit.
    static Setup atEndOf(DataRecipe recipe, const Options& options);
};

/// What is known only when a run has finished.
struct RunSummary {
    int iterations = 0;
    bool converged = false;
    double inertia = 0; ///< Summed exactly; for an image, before rounding.
    Timings timings;
    std::optional<double> psnr = {}; ///< Of an image's final palette, in dB.
    QStringList notes = {};
};

/// One clustering of one data set, as far as it has come. Any number of views may show it.
struct Run {
    static constexpr std::size_t defaultBudget = 512'000'000;

    std::shared_ptr<const Subject> subject;
    RunSettings settings;
    std::vector<Frame> frames = {};
    bool growing = true;                    ///< Whether more frames may come.
    std::optional<RunSummary> summary = {}; ///< Missing while it grows, and for good if it was stopped.
    std::vector<Edit> edits = {};
    std::size_t budget = defaultBudget; ///< About the most bytes that its frames take: see history.h.

    /// The number of the last iteration so far.
    int iterations() const { return frames.empty() ? 0 : frames.back().iteration; }
};

/// Whether a frame has given up its centroids and sizes to keep its run within the budget.
inline bool isHollow(const Frame& frame) {
    return frame.shown->values.empty();
}

/// Clusters `data`, or quantizes it if it is an image. k-means++ gives a Seed frame for each of its first picks, before
/// the one with the whole start. Call on the worker's thread.
RunSummary makeRun(const Subject& subject, const RunSettings& settings, Pacer& pacer, const FrameSink& frames);

/// The same with edits. It sends the frames that `run` lacks, which must have none or end where an edit begins.
RunSummary completeRun(const Run& run, Pacer& pacer, const FrameSink& frames);

/// The frames of `run` that `completeRun` can start from for the same data and settings, but other edits.
std::vector<Frame> sharedFrames(const Run& run, const std::vector<Edit>& edits);

} // namespace lloyd
