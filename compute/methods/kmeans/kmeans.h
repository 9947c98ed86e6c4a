#pragma once

#include "compute/cluster/method.h"
#include "compute/methods/kmeans/clustering.h"

namespace lloyd {

const Method& kMeans();

// These convert between the settings of `kMeans` and the plan that its driver takes. Settings hold no given start.

Plan planOf(const Settings& settings);
Settings settingsOf(const Plan& plan);

/// Whether a run with these settings takes its points through `unitRows`, as k-means does under the cosine metric.
bool wantsUnitRows(const Settings& settings);

/// Replaces a table's default effort by exactly this many starts, as --restarts does. Refinement stays only if the user
/// asked for it.
void useStarts(Settings& settings, int starts);

} // namespace lloyd
