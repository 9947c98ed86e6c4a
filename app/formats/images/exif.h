#pragma once

#include "app/formats/images/color_coding.h"
#include "app/images/resolution.h"

#include <QIODevice>

namespace lloyd {

/// The EXIF fields that affect how an image is shown. A part that is missing or damaged keeps its default.
struct Exif {
    int orientation = 1; ///< From 1, which is upright, to 8.
    std::optional<Resolution> resolution = {};
    std::optional<ColorCoding> coding = {}; ///< A camera's Adobe RGB, or its own primaries and gamma.
};

/// Reads an EXIF block, with or without the "Exif" prefix that JPEG puts before it.
Exif readExif(QByteArrayView block);

/// Reads the fields of a TIFF image whose directory is at `offset`, or of the first image if `offset` is 0. The
/// device's position is not restored.
Exif readExif(QIODevice& tiff, qint64 offset);

/// Returns an EXIF block that holds only a resolution.
QByteArray exifBlockOf(const Resolution& resolution);

} // namespace lloyd
