#pragma once

#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/centroids.h"

#include <lloyd/kmeans.h>

namespace lloyd {

/// The public `Options`, and those that only the app uses. `execution` is ignored, as the points are on a backend
/// already.
struct Plan : Options {
    /// Centroids that never move, in the user's units. They are the first of the k; `start` then lists only the others.
    std::vector<double> locked = {};
    /// With false, a run makes exactly `maxIterations` updates, as a benchmark needs.
    bool stopEarly = true;
    /// The most breaths that refinement may take, kept or not. With 0 it goes on until they stop helping.
    int breaths = 0;
};

struct Clustering {
    std::shared_ptr<const Centroids> centroids;
    std::unique_ptr<Assignment> assignment; ///< The labels that belong to `centroids`, still on the backend.
    std::vector<double> sizes;
    double inertia = 0;       ///< In the user's units, summed exactly.
    double engineInertia = 0; ///< The inertia in the engine's units, where it cannot overflow.
    int iterations = 0;
    int updates = 0; ///< One fewer than `iterations` if the last pass moved no point.
    bool converged = false;
    std::vector<std::string> notes;
    Timings timings; ///< Covers loading the points, and the seeding and iterations of all starts.
};

/// Throws an `Error` that names the option which is out of range.
void checkOptions(const Options& options);

/// Seeds and runs each start, and returns the best. `frames` gets the frames of that start alone: as they are made if
/// there is only one, and otherwise at the end.
Clustering cluster(const Points& points, const Plan& plan, Pacer& pacer, const FrameSink& frames = {});

/// The public form of a clustering of a `Dataset`, with its labels downloaded.
Result resultOf(const Clustering& clustering, const Points& points, const Backend& backend, Pacer& pacer);

} // namespace lloyd
