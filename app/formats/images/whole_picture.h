#pragma once

#include "app/formats/images/image_builder.h"

namespace lloyd {

/// The samples of a format whose library decodes a whole image in one call.
struct WholePicture {
    ImageHeader header;
    std::shared_ptr<const std::uint8_t> samples = {}; ///< The first row. It keeps the library's buffer alive.
    std::size_t stride = 0;                           ///< In bytes.
    int channels = 3; ///< Alpha is last. Where the header's layout is grey, only the first colour is read.
    int bits = 8;     ///< Samples of more than 8 bits take 16, in the host's byte order.
    bool premultiplied = false;
    bool animated = false;
    bool hasOtherImages = false;
};

LoadedImage buildImage(const WholePicture& picture, ImageReading reading, Pacer& pacer);

/// Whether a file with these first bytes is of the ISO base media format, and lists one of the brands.
bool hasBrand(const QByteArray& start, std::initializer_list<QByteArrayView> brands);

/// Sets the colours and the colour model of a HEIC or an AVIF from its ICC profile, which may be empty, and its code
/// points of ITU-T H.273.
void describeHeifColors(ImageHeader& header, const QByteArray& profile, int primaries, int transfer);

/// Reads an EXIF block that begins with the offset of its TIFF header, as HEIC and JPEG XL store it.
Exif readExifItem(const QByteArray& item);

} // namespace lloyd
