#pragma once

#include "app/formats/images/png_chunk.h"
#include "app/images/frames.h"

namespace lloyd::test {

struct ApngFrame {
    QImage image;
    QPoint corner = {};
    char disposal = 0, blend = 0;
    std::uint16_t ticks = 1, perSecond = 10;
};

/// Returns an animated RGBA PNG of the first frame's size. With `hidesFirst`, that frame is no part of the animation.
inline QByteArray apngFile(const std::vector<ApngFrame>& frames, std::uint32_t plays = 0, bool hidesFirst = false) {
    const auto sizeOf = [](const QImage& image) { return bigEndian(image.width()) + bigEndian(image.height()); };
    QByteArray png = "\x89PNG\r\n\x1a\n";
    appendChunk(png, "IHDR", sizeOf(frames.front().image) + QByteArray("\x08\x06\0\0\0", 5));
    appendChunk(png, "acTL", bigEndian(frames.size() - (hidesFirst ? 1 : 0)) + bigEndian(plays));
    std::uint32_t sequence = 0;
    for (const ApngFrame& frame : frames) {
        const bool first = &frame == &frames.front();
        if (!first || !hidesFirst)
            appendChunk(png, "fcTL",
                        bigEndian(sequence++) + sizeOf(frame.image) + bigEndian(frame.corner.x()) +
                            bigEndian(frame.corner.y()) + bigEndian(frame.ticks << 16 | frame.perSecond) +
                            frame.disposal + frame.blend);
        const QImage samples = frame.image.convertToFormat(QImage::Format_RGBA8888);
        QByteArray rows;
        for (int y = 0; y < samples.height(); ++y)
            rows.append('\0').append(reinterpret_cast<const char*>(samples.constScanLine(y)), samples.bytesPerLine());
        const QByteArray packed = qCompress(rows, 1).sliced(4);
        appendChunk(png, first ? "IDAT" : "fdAT", first ? packed : bigEndian(sequence++) + packed);
    }
    appendChunk(png, "IEND", {});
    return png;
}

inline QList<QImage> framesOf(const LoadedImage& image) {
    QList<QImage> frames;
    for (std::size_t frame = 0; frame < (image.animation ? image.animation->frameCount() : 1); ++frame)
        frames << frameOf(image, frame).image.convertToFormat(QImage::Format_ARGB32);
    return frames;
}

} // namespace lloyd::test
