#pragma once

#include "compute/backend/backend.h"
#include "compute/core/random.h"

namespace lloyd {

/// `given` followed by points of the data, all distinct, up to k in all. There are fewer only when the data runs out of
/// distinct points that have weight.
std::vector<float> chooseSeeds(const Points& points, Seeding method, int k, std::vector<float> given, Random random,
                               Pacer& pacer);

} // namespace lloyd
