#pragma once

#include "compute/methods/kmeans/clustering.h"

namespace lloyd {

/// Gets a finished run out of a local minimum, after Fritzke's breathing k-means (arXiv 2006.15666). A breath adds
/// centroids to the clusters with the greatest error, iterates, removes as many of the least useful, and iterates
/// again.
///
/// Only a breath that lowers the inertia is kept and sent to `frames`, so the result is never worse than `run`. Its
/// iterations are counted on from those of `run`. Locked centroids are never removed.
Clustering refine(const Points& points, Clustering run, const Plan& plan, Pacer& pacer, const FrameSink& frames);

} // namespace lloyd
