#pragma once

#include "app/io/indexed_image.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Gives each patch of up to `most` pixels the entry that most of its border has. Pixels that touch at a corner are one
/// patch, so thin slanting lines survive. No pixel changes its kind of alpha.
void despeckle(IndexedImage& image, int most, Pacer& pacer);

} // namespace lloyd
