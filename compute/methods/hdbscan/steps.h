#pragma once

#include "compute/cluster/frame.h"

/// The kinds of step in a run of HDBSCAN. The clusters of each are `TreeClusters`.
namespace lloyd::hdbscan::steps {

inline constexpr Step measure{"Measure", Step::Role::Start}; ///< The core distances are known.
inline constexpr Step grow{"Grow", Step::Role::Other};       ///< The spanning tree has its edges up to some level.
inline constexpr Step choose{"Choose", Step::Role::Other};   ///< The result, by the selection rule.
inline constexpr Step cut{"Cut", Step::Role::Other};         ///< The result, at the user's level.

} // namespace lloyd::hdbscan::steps
