#pragma once

#include "compute/core/random.h"
#include "compute/data/blobs.h"

namespace lloyd {

/// Which blob the `place`-th point belongs to, where places are the rows in shuffled order.
int blobAt(const BlobRecipe& recipe, std::uint64_t place);

/// Turns a point's Gaussian noise, in `point`, into its position. `centers` is the same for all points; `own` is not.
void placePoint(const BlobRecipe& recipe, int blob, Random centers, Random own, std::span<double> point);

} // namespace lloyd
