#pragma once

#include "app/tables/row_map.h"
#include "compute/cluster/partition.h"

namespace lloyd {

/// The clusters of a table's rows. Two results for one file may have left out different rows.
struct ClusteredRows {
    Partition partition;
    const RowMap& rows;
};

/// For each cluster of `before`, the cluster of `after` that holds mostly the same rows, or -1. The rows that the two
/// share must be two thirds of each, so no two clusters get the same match. Rows that `after` leaves out do not count.
std::vector<int> matchClusters(const ClusteredRows& before, const ClusteredRows& after, Pacer& pacer);

} // namespace lloyd
