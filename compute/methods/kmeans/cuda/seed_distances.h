#pragma once

#include "compute/backend/backend.h"
#include "compute/cuda/point_store.h"

namespace lloyd::cuda {

/// `context` and `points` must outlive the result.
std::unique_ptr<SeedDistances> makeSeedDistances(Context& context, PointStore& points);

} // namespace lloyd::cuda
