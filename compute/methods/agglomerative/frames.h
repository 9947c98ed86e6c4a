#pragma once

#include "compute/methods/agglomerative/cut.h"

namespace lloyd::agglomerative {

namespace steps {

/// Each distinct row is a cluster.
inline constexpr Step start{"Start", Step::Role::Start};

/// One merge or many.
inline constexpr Step merge{"Merge", Step::Role::Assign};

/// Merges that leave too many clusters to list.
inline constexpr Step mergeUnlisted{"Merge", Step::Role::Other};

/// The result. It has the clusters of the frame before.
inline constexpr Step cut{"Cut", Step::Role::Other};

} // namespace steps

/// Returns the last frame of a run that stops at `k` clusters, which must be at most `Hierarchy::distinct`. If `frames`
/// is set, it gets all the frames. None takes a pass over the rows.
Frame replayMerges(const std::shared_ptr<const Hierarchy>& hierarchy, std::size_t k, const FrameSink& frames,
                   Pacer& pacer);

} // namespace lloyd::agglomerative
