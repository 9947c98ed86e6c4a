#pragma once

#include "app/formats/images/color_coding.h"
#include "app/images/resolution.h"

#include <QIODevice>

namespace lloyd {

/// What EXIF data says of how to show its image. A part that is missing or damaged keeps its default.
struct Exif {
    int orientation = 1; ///< From 1, which is upright, to 8.
    std::optional<Resolution> resolution = {};
    std::optional<ColorCoding> coding = {}; ///< A camera's Adobe RGB, or its own primaries and gamma.
};

/// From a block, with or without the "Exif" that JPEG puts before it.
Exif readExif(QByteArrayView block);

/// From a TIFF file, which has the form of such a block, for the image whose directory is at `offset`, or the first
/// for 0. Leaves the device anywhere.
Exif readExif(QIODevice& tiff, qint64 offset);

/// A block that holds only a resolution.
QByteArray exifBlockOf(const Resolution& resolution);

} // namespace lloyd
