#pragma once

#include "compute/core/pacer.h"

#include <span>
#include <vector>

namespace lloyd {

/// Rounds all but the first `locked` entries to 8-bit colours. Then moves them from colour to colour, one at a time,
/// wherever that lowers the sum of CIEDE2000 from each pixel to the entry that is nearest to it in CIELAB. Pixels and
/// entries are rows of L, a and b.
std::vector<double> nudgedPalette(std::span<const double> pixels, std::span<const double> entries, int locked,
                                  Pacer& pacer);

} // namespace lloyd
