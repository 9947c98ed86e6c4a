#pragma once

#include "compute/cluster/frame.h"
#include "compute/cluster/settings.h"

#include <optional>
#include <set>

namespace lloyd {

/// A change to a run after some frame: it continues from centres that were placed by hand, or it is refined.
struct Edit {
    int after = -1;                   ///< The last frame that stays. With -1, the edit takes the place of seeding.
    std::vector<double> centers = {}; ///< Row-major, in the user's units. Empty for Improve.
    std::vector<int> ids = {};

    /// The edit that starts a run from `count` given centres.
    static Edit startingFrom(std::vector<double> centers, int count);

    bool improves() const { return ids.empty(); }
    bool operator==(const Edit&) const = default;
};

struct RunRequest {
    const Settings& settings;

    /// The edits, in ascending order of `after`. Only a method with `Editing` gets any. Without `frames`, the only edit
    /// allowed is one that replaces seeding.
    std::span<const Edit> edits = {};

    /// Frames of this run that the caller has already, up to where the first of `edits` begins.
    std::span<const Frame> made = {};

    FrameSink frames = {}; ///< Receives the further frames. If it is empty, the method need make none.
    bool wantsLabels = true;

    /// The result of an earlier run of this method on the same points, with any settings, or null. The method may reuse
    /// a part that still holds, such as a tree, as long as the result has the same bits as without it.
    std::shared_ptr<const Clusters> previous = {};
};

/// A number about a result that is reported beside its objective.
struct Figure {
    std::string key;  ///< In JSON, such as "bic".
    std::string name; ///< In a sentence, such as "BIC".
    double value = 0;
};

/// A measured part of a method's work.
struct Stage {
    const char* name; ///< A noun or two, such as "Spanning tree".
    double milliseconds = 0;
};

/// What is known only when a run has finished.
struct RunSummary {
    int iterations = 0;
    bool converged = false;
    double objective = 0; ///< Summed exactly, where a frame's may be rounded.
    Timings timings = {};
    std::vector<std::string> notes = {}; ///< Sentences that the user should see.
    std::optional<double> psnr = {};     ///< Of an image's final palette, in dB.
    std::vector<Figure> figures = {};
    std::vector<Stage> stages = {}; ///< If there are any, they are shown in place of seeding and iterations.

    /// Every part of `timings` in order, with the method's own stages if it has any.
    std::vector<Stage> phases() const;

    /// `settings`, with each value that was left to the method replaced by its choice.
    Settings resolved(Settings settings) const;
};

struct Outcome {
    RunSummary summary;
    Frame last;         ///< Its clusters, sizes and noise are the result, whether or not frames were asked for.
    Labels labels = {}; ///< Empty unless `RunRequest::wantsLabels`.
};

/// The interface of a method that lets the user move, add and remove its centres.
class Editing {
public:
    virtual ~Editing() = default;

    /// The index of the frame that an edit starts from when frame `shown` is on the screen. The clusters that both
    /// frames have must keep their indices.
    virtual int baseFrame(std::span<const Frame> frames, int shown) const = 0;

    /// `base` with its centres moved, to follow the pointer. It is called on the GUI thread, and so reads no rows.
    virtual Frame dragged(Frame base, std::vector<float> centers) const = 0;

    /// A dragged frame with its true sizes and objective.
    virtual Frame measured(Frame dragged, const Points& points, Pacer& pacer) const = 0;
};

/// A way to cluster. It has no state: one constant object of each method is listed in compute/methods/registry.cpp.
class Method {
public:
    /// The number that a run lowers or raises, which is charted and reported.
    struct Objective {
        std::string key = {}; ///< In JSON and CSV, such as "inertia". Empty for a method that has none.
        std::string name = {}, help = {};
        bool squaredUnits = false; ///< Whether it is in the square of the data's unit. Otherwise it has no unit.
    };

    std::string id;   ///< For --method and scenes.
    std::string name; ///< For the window.
    std::vector<Parameter> parameters;
    /// How a new row is labelled, to follow "Each row takes", such as "the cluster of the nearest centroid". Empty if
    /// the method cannot label new rows.
    std::string predictionRule;
    Objective objective;
    bool hasCenters = false; ///< Whether its `Clusters` have centres, which are then exported and saved as its model.
    bool canImprove = false; ///< Whether it takes the `Edit` that `improves`.

    virtual ~Method() = default;

    /// Returns the parameter with this key, or null.
    const Parameter* parameter(std::string_view key) const;

    /// Whether a run repeats a step until it converges, so that the number of iterations is worth telling.
    bool iterates() const { return parameter("max_iter") != nullptr; }

    /// The same points, settings and edits must give the same bits on either backend. Every frame but those that
    /// `resume` can make again is kept, so a method of many small steps must group them into some hundreds of frames.
    virtual Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const = 0;

    /// Sets the `Parameter::effort` values that suit a table of this size, except for the keys that the user has
    /// `given`.
    virtual void chooseEffort(Settings&, const PointsInfo&, const std::set<std::string>& /*given*/) const {}

    /// Throws an `Error` if a run would not fit in host memory.
    virtual void requireMemory(const Settings&, const PointsInfo&, bool /*onGpu*/) const {}

    /// Recomputes evicted frames. It sends the Assign frame of the clusters `from`, and then an Update and an Assign
    /// for each of `iterations`. The history of a long run keeps only some of its Update and Assign frames, so a method
    /// that has Updates must override this.
    virtual void resume(const Points& points, const Settings& settings, const std::shared_ptr<const Clusters>& from,
                        int iterations, Pacer& pacer, const FrameSink& frames) const;

    /// For a method that `hasCenters`: clusters that label new rows, from what `modelOf` kept of a finished run. The
    /// arrays come from a file, so their sizes and values must be checked. Other methods label new rows through
    /// `Clusters::labelNewRows`.
    virtual std::shared_ptr<const Clusters> predictor(const Settings& settings, std::vector<float>&& centers,
                                                      const ModelArrays& arrays, const PointsInfo& info) const;

    /// Null if the clusters cannot be changed by hand.
    virtual const Editing* editing() const { return nullptr; }
};

} // namespace lloyd
