#pragma once

#include "app/images/indexed_image.h"
#include "app/quantize/settings.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Mixes entries so that an area's mean comes nearer to that of `original`. On entry each pixel of `image` has its
/// nearest entry. A pixel that is exactly an entry keeps it, no pixel changes its kind of alpha, and no fewer
/// entries are in use than before. `strength` is from 0 to 1.
void dither(IndexedImage& image, Pixels original, ColorSpace space, Dither method, double strength, Pacer& pacer);

} // namespace lloyd
