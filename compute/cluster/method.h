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
};

/// What is known only when a run has finished.
struct RunSummary {
    int iterations = 0;
    bool converged = false;
    double objective = 0; ///< Summed exactly, where a frame's may be rounded.
    Timings timings = {};
    std::vector<std::string> notes = {}; ///< Sentences that the user should see.
    std::optional<double> psnr = {};     ///< Of an image's final palette, in dB.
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
    Objective objective;
    bool hasCenters = false; ///< Whether its `Clusters` have centres, which are then exported and saved as its model.
    bool canImprove = false; ///< Whether it takes the `Edit` that `improves`.

    virtual ~Method() = default;

    /// Returns the parameter with this key, or null.
    const Parameter* parameter(std::string_view key) const;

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

    /// Clusters that label new rows, from the centres of a finished run. By default this throws an `Error`.
    virtual std::shared_ptr<const Clusters> predictor(std::vector<float>&& centers, const PointsInfo& info) const;

    /// Null if the clusters cannot be changed by hand.
    virtual const Editing* editing() const { return nullptr; }
};

} // namespace lloyd
