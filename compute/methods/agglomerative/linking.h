#pragma once

#include "compute/cluster/stage_clock.h"
#include "compute/methods/agglomerative/hierarchy.h"

namespace lloyd::agglomerative {

/// The word before "linkage" in a sentence: "Ward", "single" and so on.
std::string nameOf(Linkage linkage);

/// Throws an `Error` if there are too many rows for any hierarchy, or for the host's memory.
void requireHierarchyMemory(const PointsInfo& info);

/// Merges all the rows on their backend, in stages of `clock`. Throws an `Error` if they are too many for the linkage.
std::shared_ptr<const Hierarchy> buildHierarchy(const Points& points, Linkage linkage, StageClock& clock,
                                                std::vector<std::string>& notes, Pacer& pacer);

} // namespace lloyd::agglomerative
