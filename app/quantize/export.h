#pragma once

#include "app/formats/images/image_format.h"
#include "app/images/indexed_image.h"
#include "app/quantize/placed_image.h"

namespace lloyd {

/// An image file's bytes, with their quality and the notes for the user.
struct EncodedImage {
    QByteArray bytes;
    double psnr = 0;        ///< In dB, for the pixels as encoded. Infinite if they equal the original's.
    QStringList notes = {}; ///< Sentences that the user should see, such as that it is larger than the original.
    Losses losses = {};     ///< The losses that the PSNR does not show.
};

/// `originalBytes` is the size of the original's file, or 0 if it has none. Throws an `Error` that names the limit if
/// the format cannot hold the image.
EncodedImage encode(const IndexedImage& result, const ImageFormat& format, const LoadedImage& original,
                    qint64 originalBytes, Pacer& pacer);

/// Returns a note for the user when translucent pixels went into a format that has none.
QString hardAlphaNote(const ImageFormat& format);

/// Returns a note if clear or opaque pixels have no entry of their kind in the file's palette.
QStringList alphaNotes(const PlacedImage& source, std::vector<Argb> palette, const ImageFormat& format);

/// Returns a one-bit PNG that is black where the pixels have this colour, and white elsewhere. Entries that were
/// recoloured to the same colour share a mask.
QByteArray maskOf(const IndexedImage& image, Argb color, Pacer& pacer);

} // namespace lloyd
