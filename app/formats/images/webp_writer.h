#pragma once

#include "app/images/indexed_image.h"
#include "app/images/timing.h"
#include "compute/core/pacer.h"

#include <QImage>

namespace lloyd {

/// Returns a lossless WebP of any number of colours, animated if `image` is. Throws an `Error` for a size that the
/// format cannot hold.
QByteArray encodeLosslessWebP(const IndexedImage& image, Pacer& pacer);

Timing heldWebPTiming(const Timing& wanted);

/// Returns a lossy WebP of a `Format_ARGB32` picture, made quickly and good enough for a screen.
QByteArray encodeLossyWebP(const QImage& picture, Pacer& pacer);

} // namespace lloyd
