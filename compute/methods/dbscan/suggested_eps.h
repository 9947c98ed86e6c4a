#pragma once

#include "compute/methods/dbscan/k_distances.h"
#include "compute/methods/dbscan/scanner.h"

namespace lloyd::dbscan {

/// Chooses eps, in the user's units and to two digits. It runs DBSCAN for a series of values along the k-distance
/// curve, and takes one from the longest stretch in which the clusters stay about the same. The knee of the curve alone
/// tells noise from clusters, but not whether a ring holds together or two blobs merge.
double suggestEps(Scanner& scanner, const KDistances& curve, const Points& points);

} // namespace lloyd::dbscan
