#pragma once

#include "compute/cluster/frame.h"

namespace lloyd::steps {

// The kinds of k-means' frames. A run is seed, assign, update, assign and so on, and ends on an assign, which a round
// follows for an image. Refinement goes on with add and remove, each followed by such Lloyd iterations. The assign that
// closes a run which was stopped short has the iteration number of the last update.

/// The starting centroids, or the first few that k-means++ has picked.
inline constexpr Step seed{"Pick", Step::Role::Start};
/// Each point went to its nearest centroid.
inline constexpr Step assign{"Assign", Step::Role::Assign};
/// Each centroid went to the mean of its points.
inline constexpr Step update{"Update", Step::Role::Update};
/// An update in which each empty cluster also took a distant point.
inline constexpr Step repair{"Repair", Step::Role::Update, true};
/// Refinement added or removed centroids. The points have no labels.
inline constexpr Step add{"Add", Step::Role::Other}, remove{"Remove", Step::Role::Other};
/// The user changed the centroids or the points.
inline constexpr Step edit{"Edit", Step::Role::Edit};
/// An image's centroids became 8-bit colours, and each pixel went to the nearest.
inline constexpr Step round{"Round", Step::Role::Other};

} // namespace lloyd::steps
