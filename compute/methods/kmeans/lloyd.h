#pragma once

#include "compute/methods/kmeans/clustering.h"

namespace lloyd {

/// Runs Lloyd's iterations from `start` by the stopping rules of `plan`, and sends a frame for each half-step.
/// The result has no notes and no timings.
Clustering runLloyd(const Points& points, std::shared_ptr<const Centroids> start, const Plan& plan, Pacer& pacer,
                    const FrameSink& frames);

} // namespace lloyd
