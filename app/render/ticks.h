#pragma once

#include <vector>

namespace lloyd {

/// The least of 1, 2 or 5 times a power of ten that cuts `range` into at most `intervals`.
double tickStep(double range, double intervals);

/// The multiples of `step` from `low` to `high`. None where a double could not tell them apart.
std::vector<double> ticksBetween(double low, double high, double step);

} // namespace lloyd
