#pragma once

#include "compute/backend.h"
#include "compute/cuda/resident_points.h"

namespace lloyd::cuda {

/// `context` and `points` must outlive it.
std::unique_ptr<SeedDistances> makeSeedDistances(Context& context, const ResidentPoints& points);

} // namespace lloyd::cuda
