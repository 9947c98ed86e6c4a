#pragma once

#include "app/bench/measurement.h"

namespace lloyd::bench {

/// Measures a row that `isAnalysis`.
Measurement measureAnalysis(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
