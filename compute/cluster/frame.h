#pragma once

#include "compute/cluster/clusters.h"

namespace lloyd {

/// A kind of step that a method takes. A method declares each of its kinds once, and compares them by address.
struct Step {
    /// What playback, charts and the history need to know of a step.
    enum class Role {
        Start,  ///< The state before any row has a label.
        Assign, ///< Rows were given labels. The charts have a point for each such frame.
        Update, ///< The clusters were fitted to the labels of the frame before. See also `Method::resume`.
        Edit,   ///< The user changed the clusters, and rows were given labels.
        Other,
    };

    const char* name; ///< A verb for the button that steps forward, such as "Assign".
    Role role;
    bool readsPrevious = role == Role::Assign; ///< Whether showing it needs the clusters or sizes of the frame before.
};

/// One step of a run. It holds nothing of its own that grows with the rows: labels are computed from `labelledBy` when
/// they are needed.
struct Frame {
    const Step* step = nullptr;
    int iteration = 0; ///< From 1, and 0 before the first.

    std::shared_ptr<const Clusters> shown;

    /// The clusters that label the rows: `shown`, or an earlier state with the same indices. Null where the rows have
    /// no labels yet.
    std::shared_ptr<const Clusters> labelledBy = {};

    std::vector<double> sizes = {}; ///< The weight of each cluster. Empty where the rows have no labels.
    double noise = 0;               ///< The weight of the rows in no cluster.
    double objective = 0;           ///< See `Method::objective`. It is in the user's units.
    std::uint64_t moved = 0;        ///< How many rows (of an image, pixels) changed their label in an Assign.
    double milliseconds = 0;        ///< Measured, for this step and any Update that the same pass computed.
    std::string caption = {};       ///< What happened, unless the `MethodView` writes the caption.

    bool is(Step::Role role) const { return step->role == role; }

    /// Whether the step gave every row its label afresh.
    bool assigns() const { return is(Step::Role::Assign) || is(Step::Role::Edit); }
};

using FrameSink = std::function<void(Frame)>;

} // namespace lloyd
