#pragma once

#include "compute/core/pacer.h"
#include "compute/core/pixels.h"

#include <QImage>

namespace lloyd {

/// Writes the pixels from index `first` on, all of one row. Called from many threads at once.
using PixelReader = std::function<void(std::size_t first, std::span<Argb> out)>;

/// A premultiplied picture of an image that is scaled by `scale` and has its top left corner at `corner`.
///
/// Each pixel is the mean of the area that it covers, so a reduced image does not shimmer. From a scale of 3 on it is
/// the nearest pixel, so that enlarged pixels are hard squares of their true colour.
QImage resample(QSize imageSize, const PixelReader& read, double scale, QPointF corner, QSize pictureSize,
                Pacer& pacer);

} // namespace lloyd
