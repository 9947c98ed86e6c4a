#pragma once

#include "compute/data/points_info.h"

namespace lloyd {

/// Throws an `Error` if the host has not the memory to make `k` clusters of these points, beside the points themselves.
/// Ask before a run: most of that memory is taken only after seeding, which can last minutes.
void requireRunMemory(const PointsInfo& info, int k, bool onGpu);

} // namespace lloyd
