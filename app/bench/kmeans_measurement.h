#pragma once

#include "app/bench/measurement.h"

namespace lloyd::bench {

/// Measures a benchmark row that clusters. Iterations start from the first k points, or k random colours of a photo.
/// The time covers the whole call to `cluster`, including its frames and the setup of its `Assignment`.
Measurement measureKMeans(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
