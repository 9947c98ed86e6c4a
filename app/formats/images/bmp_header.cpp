#include "app/formats/images/bmp_header.h"

#include "app/formats/images/image_fault.h"

#include <QtEndian>

#include <algorithm>

namespace lloyd {
namespace {

// The length of the second header tells its version.
constexpr qint64 fileHeaderBytes = 14;
constexpr qint64 coreBytes = 12;
constexpr qint64 infoBytes = 40;
constexpr qint64 os2Bytes = 64;
constexpr qint64 version5Bytes = 124;

enum Compression : std::uint32_t { None = 0, Rle8 = 1, Rle4 = 2, BitFields = 3, AlphaBitFields = 6 };

template <typename T = std::uint32_t>
T field(const QByteArray& bytes, int offset) {
    return qFromLittleEndian<T>(bytes.begin() + offset);
}

bool isSupported(std::uint32_t compression, int bits) {
    switch (compression) {
    case None: return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
    case Rle8: return bits == 8;
    case Rle4: return bits == 4;
    case BitFields:
    case AlphaBitFields: return bits == 16 || bits == 24 || bits == 32;
    default: return false;
    }
}

void readPalette(QIODevice& device, int entryBytes, BmpHeader& header) {
    // Writers often get the stated count wrong, so take what lies before the pixels.
    const qint64 count = std::min<qint64>(1 << header.bitsPerPixel, (header.pixelsOffset - device.pos()) / entryBytes);
    if (count <= 0) throw ImageFault::damaged("BMP", "it has no palette");
    header.palette.fill(opaqueBlack);
    for (Rgba& color : std::span(header.palette).first(count))
        std::ranges::reverse_copy(readBmpBytes(device, entryBytes).first(3), color.begin());
}

void readMasks(QIODevice& device, const QByteArray& info, std::uint32_t compression, BmpHeader& header) {
    QByteArray masks = info.sliced(infoBytes);
    if (compression != None && field(info, 0) == infoBytes)
        masks = readBmpBytes(device, compression == AlphaBitFields ? 16 : 12) + QByteArray(4, '\0');
    if (compression != None)
        header.masks = {field(masks, 0), field(masks, 4), field(masks, 8), field(masks, 12)};
    else if (header.bitsPerPixel == 16)
        header.masks = {0x7c00, 0x3e0, 0x1f, 0};
    else
        header.masks = {0xff0000, 0xff00, 0xff, field(masks, 12) & 0xff000000};
}

QByteArray readProfile(QIODevice& device, const QByteArray& info) {
    if (info.sliced(56, 4) != "DEBM") return {}; // "MBED", for embedded.
    seekInBmp(device, fileHeaderBytes + field(info, 112));
    return readBmpBytes(device, field(info, 116));
}

} // namespace

BmpHeader readBmpHeader(QIODevice& device) {
    const QByteArray start = readBmpBytes(device, fileHeaderBytes + 4);
    const qint64 length = field(start, fileHeaderBytes);
    if (length < coreBytes || length > version5Bytes) throw ImageFault::damaged("BMP", "its header is not valid");
    QByteArray info = start.last(4) + readBmpBytes(device, length - 4);
    if (length == os2Bytes) info.truncate(infoBytes);
    info = info.leftJustified(version5Bytes, '\0');

    const bool core = length == coreBytes;
    const std::int64_t height = core ? field<quint16>(info, 6) : field<qint32>(info, 8);
    const std::uint32_t compression = field(info, 16);
    BmpHeader header;
    header.width = core ? field<quint16>(info, 4) : field<qint32>(info, 4);
    header.height = std::abs(height);
    header.topDown = height < 0;
    header.bitsPerPixel = field<quint16>(info, core ? 10 : 14);
    header.runLengthEncoded = compression == Rle4 || compression == Rle8;
    header.pixelsOffset = field(start, 10);
    header.resolution = Resolution::of(field<qint32>(info, 24), field<qint32>(info, 28), 1);
    if (!isSupported(compression, header.bitsPerPixel))
        throw ImageFault::unsupported(
            "BMP", QStringLiteral("compression %1 at %2 bits a pixel").arg(compression).arg(header.bitsPerPixel));

    if (header.bitsPerPixel <= 8)
        readPalette(device, core ? 3 : 4, header);
    else
        readMasks(device, info, compression, header);
    header.pixelsOffset = std::max(header.pixelsOffset, device.pos());
    header.profile = readProfile(device, info);
    return header;
}

void seekInBmp(QIODevice& device, qint64 offset) {
    if (offset > device.size() || !device.seek(offset)) throw ImageFault::cutShort("BMP");
}

QByteArray readBmpBytes(QIODevice& device, qint64 count) {
    // Ask the size first only where a false count could take much memory, since that costs a system call.
    constexpr qint64 large = 1 << 20;
    QByteArray bytes = count < large || count <= device.bytesAvailable() ? device.read(count) : QByteArray();
    if (bytes.size() != count) throw ImageFault::cutShort("BMP");
    return bytes;
}

} // namespace lloyd
