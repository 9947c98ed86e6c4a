#pragma once

#include "app/bench/measurement.h"

namespace lloyd::bench {

/// For the rows that cluster. Iterations start from the first k points, or from k random colours of a photo. Times are
/// of the whole call to `cluster`, with its frames being kept. That call makes its own `Assignment`, so whatever one
/// prepares is in the time of every run.
Measurement measureKMeans(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
