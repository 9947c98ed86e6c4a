#pragma once

#include "compute/core/pacer.h"
#include "compute/core/pixels.h"

#include <vector>

namespace lloyd {

/// About `count` pixels from all over an image, or all of them if it has no more. However rare they are, the sample
/// has `colors` distinct colours (or all that the image has), and each kind of alpha that occurs.
std::vector<Argb> samplePixels(Pixels pixels, std::size_t count, std::size_t colors, Pacer& pacer);

} // namespace lloyd
