#pragma once

#include "app/images/indexed_image.h"
#include "app/images/loaded_image.h"
#include "app/images/traced_file.h"
#include "compute/core/pacer.h"

#include <QIODevice>

#include <climits>

namespace lloyd {

struct Timing;

/// A kind of image file. Whatever lists the formats, such as an option, a dialog or a message, takes them from
/// `imageFormats`.
struct ImageFormat {
    QString name;
    QStringList suffixes; ///< The usual one is first. A file that is read is recognised by its content.

    /// Whether a file with these first bytes has this format.
    bool (*recognises)(const QByteArray& start) = nullptr;

    /// Reads the first image from a seekable device that stands at its start, or throws an `ImageFault`. No exception
    /// may pass through a C library, so the pacer is polled between calls to it. See `ImageBuilder::finish` for a
    /// `reading` that leaves decisions open.
    LoadedImage (*decode)(QIODevice& device, const ImageReading& reading, Pacer& pacer) = nullptr;

    /// Writes a quantized image without loss. It is null for a format that is only read, which needs nothing below.
    QByteArray (*encode)(const IndexedImage& image, Pacer& pacer) = nullptr;

    /// Whether `encode` could have written a file with these first bytes.
    bool (*couldHaveEncoded)(const QByteArray& start) = nullptr;

    QString choice = {};  ///< The entry in a dialog, such as "Indexed PNG".
    QString subject = {}; ///< The start of a sentence, such as "An indexed PNG".
    int mostColors = 256;
    int longestSide = INT_MAX;
    bool holdsTranslucency = true; ///< Otherwise each pixel becomes clear or opaque.
    bool holdsResolution = true;
    bool holdsProfile = false; ///< Otherwise an image of a wide gamut is converted to sRGB.

    /// Reads all the frames like `decode`, or returns nothing for a still image. It is null if the format has no
    /// animations.
    std::optional<LoadedImage> (*decodeAnimation)(QIODevice& device, const ImageReading& reading,
                                                  Pacer& pacer) = nullptr;

    /// Returns the nearest timing that the format holds. It is null if `encode` writes only the first frame.
    Timing (*heldTiming)(const Timing& wanted) = nullptr;

    /// Takes the place of `encode` in a format of shapes. `original` is the image before it was quantized.
    std::function<TracedFile(const IndexedImage& image, Pixels original, Pacer& pacer)> trace = {};

    /// Each throws an `Error` that names the format's limit, if that is exceeded.
    void checkColorCount(std::size_t colors) const;
    void checkSize(QSize size) const;
};

ImageFormat avifFormat();
ImageFormat bmpFormat();
ImageFormat gifFormat();
ImageFormat heicFormat();
ImageFormat jpegFormat();
ImageFormat jxlFormat();
ImageFormat pngFormat();
ImageFormat tiffFormat();
ImageFormat webpFormat();

const std::vector<ImageFormat>& imageFormats();

/// Returns the formats that are written, the traced ones last, and the usual suffix of each in the same order.
std::vector<ImageFormat> writtenImageFormats();
QStringList writtenImageSuffixes();

/// Returns the written format whose usual suffix this is, in either case.
std::optional<ImageFormat> imageFormatNamed(const QString& suffix);

/// Returns the format that an output's name asks for, or `unnamed` if it has no suffix. Throws an `Error` for a suffix
/// that is not written.
ImageFormat imageFormatOf(const QString& path, const ImageFormat& unnamed);

/// Returns the patterns for a file dialog: "*.png *.jpg ...".
QString imageFilePatterns();

} // namespace lloyd
