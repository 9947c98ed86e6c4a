#pragma once

#include "compute/cluster/partition.h"
#include "compute/data/points_view.h"

namespace lloyd {

/// The rows at both ends of one cluster, each list from its most extreme row on. In a small cluster the lists overlap.
struct ClusterExamples {
    std::vector<std::size_t> typical, unusual;
};

/// Finds up to `count` typical and unusual rows of each cluster; noise has none. `points` are in host memory.
///
/// A row is the more typical the greater its strength is, in hundredths. Among equals, and where the partition has no
/// strengths, it is the more typical the nearer it is to its cluster's mean. Remaining ties go by row.
std::vector<ClusterExamples> examplesOf(const PointsView& points, const Partition& partition, std::size_t count,
                                        Pacer& pacer);

} // namespace lloyd
