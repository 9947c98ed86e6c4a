#pragma once

#include "app/runs/annotations.h"
#include "app/subjects/subject.h"

#include <limits>
#include <optional>

namespace lloyd {

/// All that decides a run on a given subject: a method's settings, and those that belong to no method.
struct RunSettings : Settings {
    /// The default method, with its defaults.
    RunSettings();
    explicit RunSettings(const Settings& settings) : Settings(settings) {}

    BackendChoice backend = BackendChoice::Auto;
    ImageSettings image = {};

    // These two flags record which of a table's values were chosen for the user, so that a document knows which to
    // choose afresh. No run reads them, and no scene stores them.
    bool sizedEffort = false; ///< The `Parameter::effort` values follow k and the table's size.
    bool suggestedK = false;

    /// These settings with the effort that the table gets by default, if `sizedEffort` asks for that.
    RunSettings sizedFor(const PointsInfo& table) const;

    bool operator==(const RunSettings&) const = default;
};

/// All that is needed to make a run again, and to show it as it was.
struct Setup {
    static constexpr int atEnd = std::numeric_limits<int>::max();

    DataRecipe recipe;
    RunSettings settings;
    std::vector<Edit> edits = {}; ///< In ascending order of `after`.
    int position = 0;             ///< A frame's index. Past the last frame, it means the last.
    bool playing = true;
    std::optional<FinishSettings> finishing = {}; ///< If missing, the document keeps its own.
    Annotations annotations = {};
    /// Where a selection is clustered on its own: the setup that it was selected in, to go back to.
    std::shared_ptr<const Setup> parent = {};

    /// The settings, with a k that counts the centres which were added or removed by hand.
    RunSettings editedSettings() const;

    /// The setup that shows the last frame of a run. A `start`, if not empty, becomes its one edit.
    static Setup atEndOf(DataRecipe recipe, const Settings& settings, std::vector<double> start);
};

/// One clustering of one subject, as far as it has come. Any number of views may show it.
struct Run {
    static constexpr std::size_t defaultBudget = 512'000'000;

    std::shared_ptr<const Subject> subject;
    RunSettings settings;
    std::vector<Frame> frames = {};
    bool growing = true;                    ///< Whether more frames may come.
    std::optional<RunSummary> summary = {}; ///< Missing while the run grows, and if it was stopped.
    std::vector<Edit> edits = {};
    std::size_t budget = defaultBudget; ///< About the most bytes that its frames take: see history.h.
    std::vector<Argb> colors = {};      ///< By cluster id, from `planColors`. Read them through `colorOfCluster`.

    /// The number of the last iteration so far.
    int iterations() const { return frames.empty() ? 0 : frames.back().iteration; }
};

/// Makes the frames that `run` lacks, and sends them to `frames`. `run` must have no frames, or end where an edit
/// begins. For `previous`, see `RunRequest`. Call on the worker's thread.
RunSummary completeRun(const Run& run, Pacer& pacer, const FrameSink& frames,
                       std::shared_ptr<const Clusters> previous = {});

/// The leading frames of `run` that a run with the same subject and settings, but with `edits`, can reuse.
std::vector<Frame> sharedFrames(const Run& run, const std::vector<Edit>& edits);

} // namespace lloyd
