#pragma once

#include "compute/methods/dbscan/scan.h"

namespace lloyd::dbscan {

/// Each core row's place in the order in which its cluster grows. A cluster starts at its first core row and spreads in
/// waves, each of the core neighbours of the wave before. Within a wave, rows keep their order. Call it on the thread
/// that uses `points`.
const Buffer<std::uint32_t>& growthRanks(const Scan& scan, const Points& points, Pacer& pacer);

} // namespace lloyd::dbscan
