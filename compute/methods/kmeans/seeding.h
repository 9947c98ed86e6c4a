#pragma once

#include "compute/core/random.h"
#include "compute/methods/kmeans/backends.h"

#include <lloyd/kmeans.h>

namespace lloyd {

/// Returns k distinct starting centroids: `given`, followed by points of the data. There are fewer only when the data
/// runs out of distinct points with positive weight. For `Seeding::Textbook`, `chances` gets the probability with which
/// each was drawn, and 0 for those that were given.
std::vector<float> chooseSeeds(const Points& points, Seeding method, int k, std::vector<float> given, Random random,
                               Pacer& pacer, std::vector<double>* chances = nullptr);

} // namespace lloyd
