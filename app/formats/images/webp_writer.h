#pragma once

#include "app/images/indexed_image.h"
#include "compute/core/pacer.h"

#include <QByteArray>

namespace lloyd {

/// Returns a lossless WebP, of any number of colours. Throws an `Error` for a size that the format cannot hold.
QByteArray encodeLosslessWebP(const IndexedImage& image, Pacer& pacer);

} // namespace lloyd
