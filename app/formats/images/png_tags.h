#pragma once

#include "app/formats/images/exif.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// What a PNG's optional chunks say, but for tRNS and the content of iCCP.
struct PngTags {
    std::optional<ColorCoding> cicp = {};
    std::optional<ColorCoding> coding = {}; ///< From sRGB, or else from cHRM and gAMA.
    std::optional<Resolution> resolution = {};
    Exif exif = {};
    bool animated = false;
    bool hasProfile = false;
};

/// Looks ahead of libpng, which may not know cICP, and because EXIF may come after the pixels. A colour or resolution
/// chunk with a wrong length or checksum is passed over. Leaves the device at its start.
PngTags readPngTags(QIODevice& device, Pacer& pacer);

} // namespace lloyd
