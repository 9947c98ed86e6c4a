#pragma once

#include "compute/methods/dbscan/scan.h"

namespace lloyd::dbscan {

/// Chooses the ids of a run's clusters, which decide their colours and nothing else. A cluster takes the id of the one
/// of `previous` that it overlaps most, so that colours hold still while eps is dragged. The others take the lowest
/// free ids, the largest first. `previous` may be null.
std::vector<int> chooseIds(const Scan& scan, const Scan* previous);

} // namespace lloyd::dbscan
