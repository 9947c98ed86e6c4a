#include "app/formats/images/apng_decoder.h"

#include "app/formats/images/animation_builder.h"
#include "app/formats/images/image_fault.h"
#include "app/formats/images/orientation.h"
#include "app/formats/images/png_chunk.h"
#include "app/formats/images/png_tags.h"
#include "app/io/input_file.h"

#include <QBuffer>
#include <QMap>

namespace lloyd {
namespace {

constexpr qsizetype signatureBytes = 8, chunkOverhead = 12;

template <typename Number = quint32>
Number numberAt(QByteArrayView data, qsizetype offset) {
    return qFromBigEndian<Number>(data.data() + offset);
}

void require(bool holds, const char* fault) {
    if (!holds) throw ImageFault::damaged("PNG", fault);
}

/// An animated PNG, taken apart into views of its bytes.
struct Apng {
    struct Frame {
        QByteArrayView control; ///< The data of its fcTL chunk.
        std::vector<QByteArrayView> pixels = {};
    };

    QByteArrayView signature, header;
    QByteArray sharedChunks; ///< The palette and the other chunks that apply to every frame.
    quint32 statedFrames = 0, plays = 0;
    std::vector<Frame> frames;
    bool ended = false;

    Apng(QByteArrayView file, Pacer& pacer) : signature(file.first(signatureBytes)) {
        for (file = file.sliced(signatureBytes); file.size() >= chunkOverhead && !ended; pacer.poll()) {
            const qsizetype length = numberAt(file, 0);
            if (length > file.size() - chunkOverhead) throw ImageFault::cutShort("PNG");
            take(file.first(length + chunkOverhead));
            file = file.sliced(length + chunkOverhead);
        }
    }

    void take(QByteArrayView chunk) {
        const QByteArray type = chunk.sliced(4, 4).toByteArray();
        const QByteArrayView data = chunk.sliced(8).chopped(4);
        static const QByteArrayList shared{"PLTE", "tRNS", "iCCP", "sRGB", "gAMA", "cHRM", "cICP", "pHYs", "eXIf"};
        static const QMap<QByteArray, qsizetype> leastLengths{
            {"IHDR", 13}, {"acTL", 8}, {"fcTL", 26}, {"IDAT", 0}, {"fdAT", 4}};
        if (shared.contains(type)) sharedChunks += chunk;
        ended = type == "IEND";
        if (!leastLengths.contains(type)) return;
        require(data.size() >= leastLengths[type], "a chunk is too short");
        require(libdeflate_crc32(0, chunk.data() + 4, data.size() + 4) == numberAt(chunk, chunk.size() - 4),
                "a checksum is wrong");
        if (type == "IHDR") {
            header = data;
        } else if (type == "acTL") {
            statedFrames = numberAt(data, 0);
            plays = numberAt(data, 4);
        } else if (type == "fcTL") {
            frames.push_back({data});
        } else if (!frames.empty()) { // Pixels before the first fcTL are only for programs that cannot animate.
            frames.back().pixels.push_back(type == "fdAT" ? data.sliced(4) : data);
        }
    }

    QByteArray fileOf(const Frame& frame) const {
        QByteArray png = signature.toByteArray();
        appendChunk(png, "IHDR", frame.control.sliced(4, 8).toByteArray().append(header.sliced(8)));
        png += sharedChunks;
        for (const QByteArrayView piece : frame.pixels) appendChunk(png, "IDAT", piece);
        appendChunk(png, "IEND", {});
        return png;
    }
};

/// The corner is that in the upright image, since each frame is decoded upright.
FrameControl controlOf(QByteArrayView data, QSize canvas, const ImageOrientation& orientation) {
    const qint64 width = numberAt(data, 4), height = numberAt(data, 8), x = numberAt(data, 12), y = numberAt(data, 16);
    require(width > 0 && height > 0 && x + width <= canvas.width() && y + height <= canvas.height(),
            "a frame lies outside the image");
    const auto disposal = numberAt<quint8>(data, 24), blend = numberAt<quint8>(data, 25);
    require(disposal <= 2 && blend <= 1, "a frame is drawn in an unknown way");
    const auto upright = [&](qint64 column, qint64 row) {
        const qsizetype index = orientation.index(static_cast<int>(column), static_cast<int>(row));
        const int across = orientation.uprightSize().width();
        return QPoint(static_cast<int>(index % across), static_cast<int>(index / across));
    };
    const int ticks = numberAt<quint16>(data, 20), perSecond = numberAt<quint16>(data, 22);
    return {.corner = QRect::span(upright(x, y), upright(x + width - 1, y + height - 1)).topLeft(),
            .delay = 1000.0 * ticks / (perSecond == 0 ? 100 : perSecond),
            .blends = blend == 1,
            .disposal = static_cast<FrameControl::Disposal>(disposal)};
}

} // namespace

std::optional<LoadedImage> decodeApng(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    const PngTags tags = readPngTags(device, pacer);
    if (!tags.animated) return std::nullopt;
    const QByteArray file = readToEnd(device, pacer);
    const Apng apng(file, pacer);
    if (!apng.ended && apng.frames.size() < apng.statedFrames) throw ImageFault::cutShort("PNG");
    if (apng.frames.size() < 2) return std::nullopt;
    require(apng.frames.size() >= apng.statedFrames, "frames are missing");
    require(!apng.header.isEmpty(), "it has no header");
    const QSize size(numberAt<qint32>(apng.header, 0), numberAt<qint32>(apng.header, 4));
    require(!size.isEmpty(), "its size is not valid");

    const ImageOrientation orientation(size, tags.exif.orientation);
    AnimationBuilder builder(orientation.uprightSize(), apng.frames.size(), apng.plays, reading, pacer);
    for (const Apng::Frame& frame : apng.frames)
        builder.add(controlOf(frame.control, size, orientation), [&](const ImageReading& decisions, Pacer& within) {
            QBuffer still;
            still.setData(apng.fileOf(frame));
            still.open(QIODevice::ReadOnly);
            return pngFormat().decode(still, decisions, within);
        });
    return builder.finish();
}

} // namespace lloyd
