#pragma once

#include "app/formats/images/image_reader.h"

// These codecs are for a `QImage` from the clipboard or the window. Unlike Qt's own, they can be cancelled.

namespace lloyd {

/// Returns a null image if the file is damaged, or larger than Qt allows.
QImage decodeWithQt(const QByteArray& file, Pacer& pacer);

QByteArray encodePng(const QImage& picture, Pacer& pacer);

LoadedImage adoptImage(const QImage& image, Pacer& pacer, const ImageReading& reading = {});

} // namespace lloyd
