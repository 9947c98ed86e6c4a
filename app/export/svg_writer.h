#pragma once

#include "app/export/vector_picture.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Returns an SVG file that is shown at `pixels` by default. Text stays text, and bitmaps are embedded as PNG.
QByteArray encodeSvg(const VectorPicture& picture, QSize pixels, Pacer& pacer);

} // namespace lloyd
