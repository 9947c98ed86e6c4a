#pragma once

#include "app/formats/images/image_reader.h"

#include <QIODevice>

namespace lloyd {

/// Each reads the first image from a seekable device that stands at its start, or throws an `ImageFault`. No exception
/// passes through a C library: the pacer is polled between calls to it. See `ImageBuilder::finish` for a `reading`
/// that leaves decisions open.
///@{
LoadedImage decodeBmp(QIODevice& device, const ImageReading& reading, Pacer& pacer);
LoadedImage decodeGif(QIODevice& device, const ImageReading& reading, Pacer& pacer);
LoadedImage decodeJpeg(QIODevice& device, const ImageReading& reading, Pacer& pacer);
LoadedImage decodePng(QIODevice& device, const ImageReading& reading, Pacer& pacer);
LoadedImage decodeTiff(QIODevice& device, const ImageReading& reading, Pacer& pacer);
LoadedImage decodeWebp(QIODevice& device, const ImageReading& reading, Pacer& pacer);
///@}

} // namespace lloyd
