#pragma once

#include "compute/backend.h"

namespace lloyd::cpu {

std::unique_ptr<SeedDistances> makeSeedDistances(const PointsView& points);

} // namespace lloyd::cpu
