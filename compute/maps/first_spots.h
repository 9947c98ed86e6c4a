#pragma once

#include "compute/core/random.h"
#include "compute/maps/rules/map_passes.h"

namespace lloyd::maps {

/// Where a map starts: the rows on their first two principal components, about 10 units across, with a little noise to
/// part equal rows. Far outliers decide neither the directions nor the scale.
Buffer<Spot> firstSpots(MapPasses& passes, const Rows& rows, Random random, Pacer& pacer);

} // namespace lloyd::maps
