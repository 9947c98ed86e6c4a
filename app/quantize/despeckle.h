#pragma once

#include "app/images/indexed_image.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Merges each patch of up to `most` pixels into a neighbour: the commonest in the third of its border that is nearest
/// to it in colour. Pixels that touch at a corner are one patch, so thin slanting lines survive. A pixel never passes
/// on a colour that it was given, so a speck stays if only such pixels are near it in colour. No pixel changes its kind
/// of alpha.
void despeckle(IndexedImage& image, int most, ColorSpace space, Pacer& pacer);

} // namespace lloyd
