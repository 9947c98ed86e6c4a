#pragma once

#include "compute/neighbors/pairs.h"

namespace lloyd::cpu {

/// `tables` must outlive it.
std::unique_ptr<Pairs> makePairs(const PairTables& tables);

} // namespace lloyd::cpu
