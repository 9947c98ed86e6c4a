#pragma once

#include "compute/core/random.h"
#include "compute/methods/kmeans/clustering.h"

// The two halves of a breath: where centroids are added, and which are removed.

namespace lloyd {

/// The centroids of `run` and one more, very close by, for each of up to `count` clusters. With `adventurous` those
/// are drawn with chances in proportion to their errors; otherwise they are the ones with the greatest.
Centroids withAdded(const Points& points, const Clustering& run, int count, bool adventurous, Random random,
                    Pacer& pacer);

/// The centroids of `run` with the least useful removed until `count` are left. A centroid's use is the inertia that
/// merging its cluster into the best other one would add (Ward's criterion); that other moves to the mean of both.
Centroids withRemoved(const Clustering& run, int count, int locked, Pacer& pacer);

} // namespace lloyd
