#pragma once

#include "app/formats/images/exif.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// The content of a PNG's ancillary chunks, except tRNS and iCCP, which libpng reads.
struct PngTags {
    std::optional<ColorCoding> cicp = {};
    std::optional<ColorCoding> coding = {}; ///< From sRGB, or else from cHRM and gAMA.
    std::optional<Resolution> resolution = {};
    Exif exif = {};
    bool animated = false;
    bool hasProfile = false;
};

/// Scans the chunks before libpng does, because libpng may not know cICP and EXIF may follow the pixels. A colour or
/// resolution chunk with a wrong length or checksum is passed over. Leaves the device at its start.
PngTags readPngTags(QIODevice& device, Pacer& pacer);

} // namespace lloyd
