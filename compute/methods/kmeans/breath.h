#pragma once

#include "compute/core/random.h"
#include "compute/methods/kmeans/clustering.h"

// The two halves of a breath: where centroids are added, and which are removed.

namespace lloyd {

/// Returns the centroids of `run`, plus one very close to each of up to `count` of them. The clusters with the greatest
/// errors are split or, if `adventurous`, clusters drawn with probability proportional to their errors.
Centroids withAdded(const Points& points, const Clustering& run, int count, bool adventurous, Random random,
                    Pacer& pacer);

/// Returns the centroids of `run` with the least useful removed until `count` are left. A centroid's usefulness is the
/// inertia that its cheapest merge would add (Ward's criterion). The surviving centroid moves to the merged mean.
Centroids withRemoved(const Clustering& run, int count, int locked, Pacer& pacer);

} // namespace lloyd
