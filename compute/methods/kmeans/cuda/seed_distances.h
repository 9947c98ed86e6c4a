#pragma once

#include "compute/cuda/point_store.h"
#include "compute/methods/kmeans/rules/passes.h"

namespace lloyd::cuda {

/// `context` and `points` must outlive the result.
std::unique_ptr<SeedDistances> makeSeedDistances(Context& context, PointStore& points);

} // namespace lloyd::cuda
