#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/row_samples.h"
#include "app/io/input_file.h"

#include <QtEndian>

#include <bit>

namespace lloyd {
namespace {

enum Compression : std::uint32_t { None = 0, Rle8 = 1, Rle4 = 2, BitFields = 3, AlphaBitFields = 6 };

bool isSupported(std::uint32_t compression, int bits) {
    if (compression == Rle8 || compression == Rle4) return bits == (compression == Rle8 ? 8 : 4);
    if (compression == BitFields || compression == AlphaBitFields) return bits == 16 || bits == 24 || bits == 32;
    return compression == None && (bits == 24 || (bits <= 32 && std::has_single_bit(static_cast<unsigned>(bits))));
}

template <typename T = std::uint32_t>
T field(const QByteArray& bytes, int offset) {
    return qFromLittleEndian<T>(bytes.begin() + offset);
}

const std::uint8_t* unsignedBytes(const QByteArray& bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.constData());
}

/// Returns a function that takes the channel under `mask` from a pixel, scaled to 8 bits.
auto channelUnder(std::uint32_t mask) {
    const int shift = std::countr_zero(mask) % 32;
    return [mask, shift, full = mask >> shift](std::uint32_t pixel) -> std::uint8_t {
        const std::uint64_t value = (pixel & mask) >> shift;
        return full == 255 || full == 0 ? value : (value * 255 + full / 2) / full;
    };
}

/// Reads Windows and OS/2 bitmaps. Qt 6.4's reader does not suffice: it darkens 16-bit pixels and blackens 10-bit
/// channels, refuses Photoshop's and GIMP's 56-byte headers and anything over 268 megapixels, ignores the profile, and
/// returns uninitialised memory for a truncated file.
class BmpDecoder {
public:
    BmpDecoder(QIODevice& device, Pacer& pacer) : m_device(device), m_pacer(pacer) { readHeader(); }

    LoadedImage decode(const ImageReading& reading) {
        ImageBuilder builder(m_header, reading, m_pacer);
        const bool alpha = usesAlpha();
        seek(m_pixelsOffset);
        if (m_runLengthEncoded) readRuns(builder);
        for (int y = 0; !m_runLengthEncoded && y < m_header.height; ++y) readPlainRow(addRow(builder, y), alpha);
        if (std::ranges::any_of(m_masks, [](std::uint32_t mask) { return std::popcount(mask) > 8; }))
            builder.lose(Loss::Bits);
        return builder.finish();
    }

private:
    void seek(qint64 offset) {
        if (offset > m_device.size() || !m_device.seek(offset)) throw ImageFault::cutShort("BMP");
    }

    QByteArray read(qint64 count) {
        // Asking for the size costs a system call, so that is done only where a false count could take much memory.
        QByteArray bytes = count < 1 << 20 || count <= m_device.bytesAvailable() ? m_device.read(count) : QByteArray();
        if (bytes.size() != count) throw ImageFault::cutShort("BMP");
        return bytes;
    }

    std::uint8_t readByte() {
        char byte = 0;
        if (!m_device.getChar(&byte)) throw ImageFault::cutShort("BMP");
        return byte;
    }

    void readHeader() {
        // The length of the info header tells its version. Fields that a version lacks are read as 0.
        constexpr qint64 fileHeaderBytes = 14, coreBytes = 12, infoBytes = 40, os2Bytes = 64, version5Bytes = 124;
        const QByteArray start = read(fileHeaderBytes + 4);
        const qint64 length = field(start, fileHeaderBytes);
        if (length < coreBytes || length > version5Bytes) throw ImageFault::damaged("BMP", "its header is not valid");
        QByteArray info = start.last(4) + read(length - 4);
        if (length == os2Bytes) info.truncate(infoBytes);
        info = info.leftJustified(version5Bytes, '\0');

        const bool core = length == coreBytes;
        const std::int64_t height = core ? field<quint16>(info, 6) : field<qint32>(info, 8);
        const std::uint32_t compression = field(info, 16);
        m_header = {.width = core ? field<quint16>(info, 4) : field<qint32>(info, 4),
                    .height = std::abs(height),
                    .layout = {.alpha = true},
                    .resolution = Resolution::of(field<qint32>(info, 24), field<qint32>(info, 28), 1)};
        m_topDown = height < 0;
        m_bits = field<quint16>(info, core ? 10 : 14);
        m_runLengthEncoded = compression == Rle4 || compression == Rle8;
        m_pixelsOffset = field(start, 10);
        if (!isSupported(compression, m_bits))
            throw ImageFault::unsupported("BMP",
                                          QString("compression %1 at %2 bits a pixel").arg(compression).arg(m_bits));

        if (compression >= BitFields && length == infoBytes) // The masks then follow the header.
            info.insert(infoBytes, read(compression == AlphaBitFields ? 16 : 12));
        if (m_bits <= 8)
            readPalette(core ? 3 : 4);
        else if (compression != None)
            m_masks = {field(info, 40), field(info, 44), field(info, 48), field(info, 52)};
        else if (m_bits == 16)
            m_masks = {0x7c00, 0x3e0, 0x1f, 0};
        else
            m_masks = {0xff0000, 0xff00, 0xff, field(info, 52) & 0xff000000};
        m_pixelsOffset = std::max(m_pixelsOffset, m_device.pos());

        if (info.sliced(56, 4) != "DEBM") return; // "MBED" backwards marks an embedded profile.
        seek(fileHeaderBytes + field(info, 112));
        m_header.colors.profile = read(field(info, 116));
    }

    void readPalette(int entryBytes) {
        // Writers often get the stated count wrong, so the palette is whatever lies before the pixels.
        const qint64 count = std::min<qint64>(1 << m_bits, (m_pixelsOffset - m_device.pos()) / entryBytes);
        if (count <= 0) throw ImageFault::damaged("BMP", "it has no palette");
        m_palette.fill(opaqueBlack);
        for (Rgba& color : std::span(m_palette).first(count))
            std::ranges::reverse_copy(read(entryBytes).first(3), color.begin());
    }

    std::span<std::uint8_t> addRow(ImageBuilder& builder, int row) const {
        return builder.addRow(m_topDown ? row : static_cast<int>(m_header.height) - 1 - row);
    }

    /// Skips the padding without reading it, as some writers leave it off the last row.
    QByteArray readRow() {
        const qint64 bytes = (m_header.width * m_bits + 7) / 8;
        QByteArray row = read(bytes);
        m_device.skip(-bytes & 3);
        return row;
    }

    std::uint32_t pixelAt(const QByteArray& row, std::size_t x) const {
        const std::uint8_t* bytes = unsignedBytes(row) + x * (m_bits / 8);
        if (m_bits == 32) return qFromLittleEndian<quint32>(bytes);
        return qFromLittleEndian<quint16>(bytes) | (m_bits == 24 ? bytes[2] << 16 : 0);
    }

    /// Many writers declare an alpha channel and leave it all zero. Such an image is meant to be opaque.
    bool usesAlpha() {
        seek(m_pixelsOffset);
        for (int y = 0; m_masks[3] != 0 && y < m_header.height; ++y, m_pacer.poll()) {
            const QByteArray row = readRow();
            for (int x = 0; x < m_header.width; ++x)
                if (pixelAt(row, x) & m_masks[3]) return true;
        }
        return false;
    }

    void readPlainRow(std::span<std::uint8_t> samples, bool useAlpha) {
        const QByteArray row = readRow();
        if (m_bits <= 8)
            return fillRgba(samples,
                            [&](std::size_t x) { return m_palette[packedValue(unsignedBytes(row), x, m_bits)]; });
        const auto red = channelUnder(m_masks[0]), green = channelUnder(m_masks[1]), blue = channelUnder(m_masks[2]),
                   alpha = channelUnder(m_masks[3]);
        fillRgba(samples, [&](std::size_t x) {
            const std::uint32_t pixel = pixelAt(row, x);
            return Rgba{red(pixel), green(pixel), blue(pixel), useAlpha ? alpha(pixel) : opaqueBlack[3]};
        });
    }

    /// Pixels that the runs skip are transparent, as in a browser.
    void readRuns(ImageBuilder& builder) {
        enum Escape { EndOfRow, EndOfImage, Move };
        std::vector<Rgba> row(m_header.width);
        std::size_t x = 0;
        int y = 0;
        const auto put = [&](std::uint32_t index) {
            if (x < row.size()) row[x++] = m_palette[index];
        };
        const auto endRows = [&](std::int64_t count) {
            for (; count > 0 && y < m_header.height; --count)
                fillRgba(addRow(builder, y++), [&](std::size_t i) { return std::exchange(row[i], {}); });
        };
        while (y < m_header.height) {
            const std::uint8_t count = readByte();
            const std::uint8_t code = readByte();
            if (count > 0) {
                for (int i = 0; i < count; ++i) put(packedValue(&code, i % (8 / m_bits), m_bits));
            } else if (code == EndOfRow || code == EndOfImage) {
                endRows(code == EndOfRow ? 1 : m_header.height);
                x = 0;
            } else if (code == Move) {
                x += readByte();
                endRows(readByte());
            } else {
                const QByteArray literal = read((code * m_bits + 15) / 16 * 2);
                for (int i = 0; i < code; ++i) put(packedValue(unsignedBytes(literal), i, m_bits));
            }
        }
    }

    QIODevice& m_device;
    Pacer& m_pacer;
    ImageHeader m_header;
    int m_bits = 0;
    bool m_topDown = false, m_runLengthEncoded = false;
    std::array<std::uint32_t, 4> m_masks = {}; ///< Red, green, blue and alpha, for more than 8 bits a pixel.
    std::array<Rgba, 256> m_palette = {};
    qint64 m_pixelsOffset = 0;
};

LoadedImage decodeBmp(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return BmpDecoder(device, pacer).decode(reading);
}

} // namespace

ImageFormat bmpFormat() {
    return {
        "BMP", {"bmp"}, [](const QByteArray& start) { return start.startsWith("BM") && !isText(start); }, decodeBmp};
}

} // namespace lloyd
