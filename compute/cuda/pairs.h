#pragma once

#include "compute/cuda/context.h"
#include "compute/neighbors/pairs.h"

namespace lloyd::cuda {

/// Uploads the tables. They and `context` must outlive the result.
std::unique_ptr<Pairs> makePairs(Context& context, const PairTables& tables, Pacer& pacer);

} // namespace lloyd::cuda
