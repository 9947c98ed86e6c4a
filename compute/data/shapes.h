#pragma once

#include "compute/core/random.h"
#include "compute/data/blobs.h"

namespace lloyd {

/// Which blob the `place`-th point belongs to, where places are the rows in shuffled order.
int blobAt(const BlobRecipe& recipe, std::uint64_t place);

/// Replaces the Gaussian noise in `point` with its position. All points share `centers`, and each has its `own`.
void placePoint(const BlobRecipe& recipe, int blob, Random centers, Random own, std::span<double> point);

} // namespace lloyd
