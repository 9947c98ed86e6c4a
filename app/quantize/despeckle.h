#pragma once

#include "app/images/indexed_image.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Recolours each patch of up to `most` pixels with a neighbouring entry: the commonest in the third of its border that
/// is nearest in colour. Pixels that touch at a corner form one patch, so thin slanting lines survive. Recoloured
/// pixels have no vote, so a speck stays if only they are near it in colour. No pixel changes its kind of alpha.
void despeckle(IndexedImage& image, int most, ColorSpace space, Pacer& pacer);

} // namespace lloyd
