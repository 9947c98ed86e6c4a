#pragma once

#include "app/formats/images/image_reader.h"

// Codecs for Qt's images, from the clipboard and of the window, that poll a pacer.

namespace lloyd {

/// Null if it is damaged, or larger than Qt allows.
QImage decodeWithQt(const QByteArray& file, Pacer& pacer);

QByteArray encodePng(const QImage& picture, Pacer& pacer);

LoadedImage adoptImage(const QImage& image, Pacer& pacer, const ImageReading& reading = {});

} // namespace lloyd
