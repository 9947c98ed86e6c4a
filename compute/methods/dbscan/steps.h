#pragma once

#include "compute/cluster/frame.h"

// The steps of a run of DBSCAN, in the order in which they come.

namespace lloyd::dbscan::steps {

inline constexpr Step start{"Start", Step::Role::Start};

/// Each row's neighbours were counted, which tells the core rows.
inline constexpr Step count{"Count", Step::Role::Other};

/// Clusters spread over more core rows.
inline constexpr Step grow{"Grow", Step::Role::Other, true};

/// The border rows joined their clusters, and the rest are noise.
inline constexpr Step finish{"Finish", Step::Role::Other};

} // namespace lloyd::dbscan::steps
