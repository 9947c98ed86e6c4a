#pragma once

#include "app/formats/images/image_reader.h"

#include <QPoint>

#include <cstdint>
#include <map>
#include <vector>

/// Makes image files in memory, and reads them as the app would.
namespace lloyd::test {

/// Opaque noise in 256 colours, in `Format_Indexed8`, so that every lossless format can hold it.
QImage noiseImage(QSize size = {61, 47});

/// `QImage::mirrored` is deprecated in new versions of Qt, and old ones lack `flipped`.
QImage flipped(const QImage& image, Qt::Orientation way);

/// Encodes with Qt: "png", "jpeg" or "bmp".
QByteArray qtFile(const QImage& image, const char* format, bool progressive = false);

/// Adds a chunk to a PNG, before the first chunk of type `before`.
QByteArray withPngChunk(QByteArray png, const QByteArray& before, const QByteArray& type, const QByteArray& data);

QByteArray exifBlock(int orientation, bool bigEndian = false);

/// Little-endian numbers of `width` bytes each.
QByteArray littleEndian(int width, std::initializer_list<std::int64_t> numbers);

struct FrameOptions {
    int frames = 1;
    QPoint offset = {};        ///< Of each frame in a canvas that is as much larger.
    bool interlaced = false;   ///< GIF only.
    int transparentIndex = -1; ///< GIF only.
    QByteArray exif = {};      ///< WebP only.
    QByteArray profile = {};   ///< WebP only.
};

/// `image` must be indexed.
QByteArray gifFile(const QImage& image, const FrameOptions& options = {});
QByteArray losslessWebpFile(const QImage& image, const FrameOptions& options = {});

struct TiffOptions {
    QSize size = {};
    int bits = 8;
    int samplesPerPixel = 3;
    std::map<int, int> tags = {}; ///< Any that hold one integer. The photometric interpretation is RGB unless given.
    int extraSample = -1;         ///< The meaning of the last sample, if it is an extra one.
    std::vector<std::uint16_t> palette = {}; ///< The reds, then the greens, then the blues.
    QByteArray profile = {};
    const char* mode = "w"; ///< As for `TIFFOpen`.
    int pages = 1;
    QPoint dotsPerInch = {};
};

/// `samples` are interleaved rows in the host's byte order. They are tiled or split into planes if the tags say so.
QByteArray tiffFile(const QByteArray& samples, const TiffOptions& options);
QByteArray tiffFile(const QImage& image, TiffOptions options = {});

LoadedImage readBytes(const QByteArray& file, Pacer pacer = Pacer());
LoadedImage readThroughPipe(const QByteArray& file);

/// For comparisons: "aarrggbb" for each pixel, with spaces between.
QString hexPixels(const QImage& image);

} // namespace lloyd::test
