#pragma once

#include "app/io/image_reader.h"

#include <QIODevice>

namespace lloyd {

/// Each reads the first image from a seekable device that stands at its start, or throws an `ImageFault`. No exception
/// passes through a C library: the pacer is polled between calls to it.
///@{
LoadedImage decodeBmp(QIODevice& device, Pacer& pacer);
LoadedImage decodeGif(QIODevice& device, Pacer& pacer);
LoadedImage decodeJpeg(QIODevice& device, Pacer& pacer);
LoadedImage decodePng(QIODevice& device, Pacer& pacer);
LoadedImage decodeTiff(QIODevice& device, Pacer& pacer);
LoadedImage decodeWebp(QIODevice& device, Pacer& pacer);
///@}

inline constexpr char animationNote[] = "The image is animated. Only its first frame was read.";

} // namespace lloyd
