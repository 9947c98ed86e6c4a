#pragma once

#include "app/bench/measurement.h"

namespace lloyd::bench {

/// Measures a row whose job is `Job::Map`.
Measurement measureMap(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
