#pragma once

#include "app/formats/images/row_samples.h"
#include "app/images/resolution.h"

#include <QIODevice>

namespace lloyd {

/// What the headers of a Windows or OS/2 bitmap say, whichever their version.
struct BmpHeader {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool topDown = false;
    int bitsPerPixel = 0;
    bool runLengthEncoded = false;
    std::array<std::uint32_t, 4> masks = {}; ///< Of red, green, blue and alpha, above 8 bits a pixel.
    std::array<Rgba, 256> palette = {};      ///< For 8 bits a pixel or fewer.
    QByteArray profile;
    std::optional<Resolution> resolution;
    qint64 pixelsOffset = 0;
};

/// Throws an `ImageFault` unless the pixels are of a kind that `BmpHeader` can describe.
BmpHeader readBmpHeader(QIODevice& device);

/// Throws an `ImageFault` if the bitmap ends before `offset`.
void seekInBmp(QIODevice& device, qint64 offset);

/// The next `count` bytes of a bitmap. Throws an `ImageFault` if there are fewer.
QByteArray readBmpBytes(QIODevice& device, qint64 count);

} // namespace lloyd
