#pragma once

#include "compute/analysis/rules/mean_distances.h"
#include "compute/backend/backend.h"

namespace lloyd::silhouettes {

/// Measures the rows of `points` that `order` lists against each other, on their backend. Cluster c is the entries from
/// `starts[c]` up to the next. With `byCosine` they must be unit rows, and a distance is 1 - cosine.
std::vector<MeanDistances> meanDistances(const Points& points, std::span<const std::size_t> order,
                                         std::span<const std::size_t> starts, bool byCosine, Pacer& pacer);

} // namespace lloyd::silhouettes
