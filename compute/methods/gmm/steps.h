#pragma once

#include "compute/cluster/frame.h"

namespace lloyd::gmm::steps {

// The kinds of a mixture's frames. A run is start, expect, maximize, expect and so on, and ends on an expect that has
// the iteration number of the last maximize.

/// The starting components.
inline constexpr Step start{"Start", Step::Role::Start};
/// Each point was shared among the components.
inline constexpr Step expect{"E-step", Step::Role::Assign};
/// Each component was fitted to its shares of the points.
inline constexpr Step maximize{"M-step", Step::Role::Update};
/// The user changed the components or the points, and each point was shared among them.
inline constexpr Step edit{"Edit", Step::Role::Edit};

} // namespace lloyd::gmm::steps
