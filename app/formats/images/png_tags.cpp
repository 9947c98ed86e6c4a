#include "app/formats/images/png_tags.h"

#include <QHash>
#include <QtEndian>

#include <libdeflate.h>

namespace lloyd {
namespace {

/// The data of chunks, by their type.
using Chunks = QHash<QByteArray, QByteArray>;

quint32 numberAt(const QByteArray& data, int index) {
    return qFromBigEndian<quint32>(data.constData() + index * sizeof(quint32));
}

std::optional<ColorCoding> cicpOf(const Chunks& chunks) {
    const QByteArray data = chunks.value("cICP");
    // The third byte is the matrix, which is 0 for RGB.
    if (data.isEmpty() || data[2] != 0) return std::nullopt;
    return codingOfCicp(data[0], data[1], data[3] != 0);
}

std::optional<ColorCoding> codingOf(const Chunks& chunks) {
    constexpr double one = 100'000;
    if (chunks.contains("sRGB")) return ColorCoding();
    std::optional<Chromaticities> chromaticities;
    std::optional<double> exponent;
    if (chunks.contains("cHRM")) {
        Chromaticities& xy = chromaticities.emplace();
        for (int i = 0; i < 8; ++i) xy[i] = numberAt(chunks["cHRM"], i) / one;
    }
    if (chunks.contains("gAMA") && numberAt(chunks["gAMA"], 0) > 0) exponent = one / numberAt(chunks["gAMA"], 0);
    return chromaticities || exponent ? std::optional(codingOfGamma(chromaticities, exponent)) : std::nullopt;
}

std::optional<Resolution> resolutionOf(const Chunks& chunks) {
    const QByteArray data = chunks.value("pHYs");
    return data.isEmpty() ? std::nullopt : Resolution::of(numberAt(data, 0), numberAt(data, 1), data[8] == 1 ? 1 : 0);
}

} // namespace

PngTags readPngTags(QIODevice& device, Pacer& pacer) {
    constexpr qint64 signatureBytes = 8;
    constexpr qint64 chunkOverhead = 12;
    constexpr qint64 maxExifBytes = 1 << 20;
    const QHash<QByteArray, qint64> lengths = {{"cICP", 4}, {"sRGB", 1}, {"cHRM", 32}, {"gAMA", 4}, {"pHYs", 9}};
    PngTags tags;
    Chunks chunks;
    QByteArray exif;
    int seen = 0;
    for (qint64 position = signatureBytes; position + chunkOverhead <= device.size() && device.seek(position);) {
        if (++seen % 64 == 0) pacer.poll();
        const QByteArray start = device.read(8);
        if (start.size() < 8 || start.endsWith("IEND")) break;
        const QByteArray type = start.last(4);
        const qint64 length = numberAt(start, 0);
        if (type == "eXIf") exif = device.read(std::min(length, maxExifBytes));
        if (lengths.value(type, -1) == length && !chunks.contains(type)) {
            const QByteArray body = type + device.read(length), checksum = device.read(4);
            if (checksum.size() == 4 && numberAt(checksum, 0) == libdeflate_crc32(0, body.constData(), body.size()))
                chunks[type] = body.sliced(4);
        }
        tags.animated |= type == "acTL";
        tags.hasProfile |= type == "iCCP";
        position += length + chunkOverhead;
    }
    device.seek(0);
    tags.cicp = cicpOf(chunks);
    tags.coding = codingOf(chunks);
    tags.resolution = resolutionOf(chunks);
    tags.exif = readExif(exif);
    return tags;
}

} // namespace lloyd
