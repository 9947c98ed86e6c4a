#pragma once

#include "compute/neighbors/pairs.h"

namespace lloyd::cpu {

/// Returns the CPU backend's `Pairs`. `tables` must outlive the result.
std::unique_ptr<Pairs> makePairs(const PairTables& tables);

} // namespace lloyd::cpu
