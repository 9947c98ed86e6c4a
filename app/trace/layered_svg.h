#pragma once

#include "app/images/indexed_image.h"
#include "app/images/traced_file.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Traces an image of at most 256 colours into an SVG with a layer for each visible colour. `original` is the image
/// before it was quantized. Throws what `Tracing` does.
TracedFile traceToSvg(const IndexedImage& image, Pixels original, Pacer& pacer);

} // namespace lloyd
