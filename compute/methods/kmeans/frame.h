#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace lloyd {

enum class FrameKind {
    Seed,   ///< The starting centroids. No point has a label yet.
    Assign, ///< Each point went to its nearest centroid.
    Update, ///< Each centroid went to the mean of its points.
    Repair, ///< An update in which empty clusters also took a far point each.
    Add,    ///< Refinement added centroids. No point has a label yet.
    Remove, ///< Refinement removed centroids. No point has a label yet.
    Edit,   ///< The user changed the centroids or the points.
    Round,  ///< An image's centroids became 8-bit colours, and each pixel went to the nearest.
};

/// A set of centroids, shared between the frames that show it.
struct Centroids {
    std::vector<float> values; ///< Row-major, in the engine's units: see `PointsInfo::toUser`.
    std::vector<int> ids;      ///< Stays with a cluster through a run, whatever its index becomes. Picks its colour.

    int count() const { return static_cast<int>(ids.size()); }
};

/// One half-step of a run. It holds nothing that grows with the number of points: to get its labels, relabel with
/// `labelledBy`.
///
/// A run is Seed, Assign 1, Update 1, Assign 2, ..., and ends on an Assign, followed by a Round for an image.
/// Refinement goes on with Add and Remove, each followed by such iterations.
struct Frame {
    FrameKind kind = FrameKind::Seed;
    /// From 1; 0 while seeding. The Assign that closes a run which was stopped short has the number of its last update.
    int iteration = 0;
    std::shared_ptr<const Centroids> shown;
    /// Each point's label is the index of the nearest of these; null where there are no labels. An index means the same
    /// cluster as in `shown`.
    std::shared_ptr<const Centroids> labelledBy = {};
    std::vector<double> sizes = {}; ///< The weight of each cluster; empty where there are no labels.
    double inertia = 0;             ///< Of those labels about `shown`, in the user's units.
    std::uint64_t moved = 0;        ///< For an Assign, the points (of an image, the pixels) that changed cluster.
    double milliseconds = 0;        ///< Measured. An Assign's time covers the whole pass, with the update after it.
};

using FrameSink = std::function<void(Frame)>;

} // namespace lloyd
