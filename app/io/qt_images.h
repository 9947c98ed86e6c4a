#pragma once

#include "app/io/image_reader.h"

// Qt's own codecs, for the clipboard and for pictures of the window, made to poll a pacer.

namespace lloyd {

/// Null if it is damaged, or larger than Qt allows.
QImage decodeWithQt(const QByteArray& file, Pacer& pacer);

QByteArray encodePng(const QImage& picture, Pacer& pacer);

LoadedImage adoptImage(const QImage& image, Pacer& pacer);

} // namespace lloyd
