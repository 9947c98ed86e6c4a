#pragma once

#include "compute/core/pacer.h"

#include <span>
#include <vector>

namespace lloyd {

/// Rounds all but the first `locked` entries to 8-bit colours. Then moves one entry at a time to nearby 8-bit colours,
/// wherever that lowers the total CIEDE2000 from each pixel to its nearest entry in CIELAB. Pixels and entries are rows
/// of L, a and b.
std::vector<double> nudgedPalette(std::span<const double> pixels, std::span<const double> entries, int locked,
                                  Pacer& pacer);

} // namespace lloyd
