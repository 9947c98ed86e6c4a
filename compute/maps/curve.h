#pragma once

#include "compute/maps/rules/epoch.h"

namespace lloyd::maps {

/// The least-squares fit, over distances from 0 to 3, to a similarity that is 1 up to `minDistance` and then decays
/// exponentially. That is umap-learn's definition, with its `spread` at 1.
Curve fitCurve(double minDistance);

} // namespace lloyd::maps
