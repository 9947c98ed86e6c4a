#pragma once

#include "app/images/indexed_image.h"
#include "app/quantize/settings.h"
#include "compute/backend/backend.h"

namespace lloyd {

/// Mixes entries so that an area's mean comes nearer to that of `original`. On entry each pixel of `image` has its
/// nearest entry. A pixel that is exactly an entry keeps it, and no fewer entries are in use than before. No pixel
/// changes its kind of alpha, except that `Dither::Auto` may make a translucent one clear or opaque. `strength` is from
/// 0 to 1. Only `Dither::Auto` makes use of `backend`.
void dither(IndexedImage& image, Pixels original, ColorSpace space, Dither method, double strength, Backend& backend,
            Pacer& pacer);

} // namespace lloyd
