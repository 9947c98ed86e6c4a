#pragma once

#include "compute/data/points_info.h"

namespace lloyd {

/// Throws an `Error` if the host lacks the memory to make `k` clusters of these points, beyond the points themselves.
/// Call it before a run: most of that memory is allocated only after seeding, which can last minutes.
void requireRunMemory(const PointsInfo& info, int k, bool onGpu);

} // namespace lloyd
