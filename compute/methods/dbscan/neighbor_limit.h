#pragma once

#include "compute/backend/backend.h"

namespace lloyd::dbscan {

/// Returns the greatest squared distance, as the engine computes it, at which two rows are at most `eps` apart. `eps`
/// is in the user's units.
///
/// Among values with few decimals many pairs are exactly `eps` apart, and float32 rounds their distances to either side
/// of it. Their true squared distances are multiples of one step, so the limit is moved towards the middle between two
/// multiples, by no more than that rounding error. For other data it is the square of `eps`.
float neighborLimit(const Points& points, double eps);

/// Whether float32 rounds a tenth of the rows or more in steps that matter beside `eps`.
bool isRoundedCoarsely(const Points& points, double eps);

} // namespace lloyd::dbscan
