#pragma once

#include "compute/cluster/method.h"
#include "compute/methods/kmeans/clustering.h"

namespace lloyd {

/// Runs one plan: plain k-means for points, and the quantizer for an image.
using Solver = std::function<Outcome(const Plan& plan, const FrameSink& frames)>;

/// Makes a run with its edits, by calling `solve` from the seeds and again from each edit. k-means++ gets a frame for
/// each of its first picks, before the frame with all the seeds.
Outcome runWithEdits(const PointsInfo& info, const RunRequest& request, const Solver& solve, Pacer& pacer);

/// A clustering in the form that every method reports, without its labels.
Outcome outcomeOf(const Clustering& clustering);

/// A run's last stretch of plain Lloyd iterations: after any edit, and before any refinement.
struct PlainStretch {
    std::shared_ptr<const Clusters> start;
    int updates = 0;
};

PlainStretch lastPlainStretch(std::span<const Frame> frames);

} // namespace lloyd
