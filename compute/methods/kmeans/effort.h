#pragma once

#include "compute/data/points_info.h"

namespace lloyd {

/// How much work a run spends on finding a good result. See `Plan` for the meanings.
struct Effort {
    int restarts = 1;
    int breaths = 1;
};

/// What a table gets by default: as much as fits in `seconds` on two cores, but at least one start and a few breaths.
/// The time is estimated from the number of rows and columns and from k, so the effort is the same on any machine.
Effort effortFor(const PointsInfo& table, int k, double seconds = 1);

} // namespace lloyd
