#pragma once

#include "app/bench/measurement.h"

namespace lloyd::bench {

/// Measures a benchmark row that names a method, through the interface that all methods share. It makes no frames.
Measurement measureMethod(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
