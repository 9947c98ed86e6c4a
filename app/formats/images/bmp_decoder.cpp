// Qt's reader fills in a file that is cut short, ignores its profile, and cannot be interrupted. So this one is our
// own.

#include "app/formats/images/bmp_header.h"
#include "app/formats/images/decoders.h"
#include "app/formats/images/image_builder.h"

#include <QtEndian>

#include <bit>

namespace lloyd {
namespace {

/// One channel of a pixel, picked by a mask and scaled to 8 bits.
class Channel {
public:
    explicit Channel(std::uint32_t mask)
        : m_mask(mask), m_shift(std::countr_zero(mask) % 32), m_full(mask >> m_shift) {}

    std::uint8_t operator()(std::uint32_t pixel) const {
        const std::uint64_t value = (pixel & m_mask) >> m_shift;
        return m_full == 255 || m_full == 0 ? value : (value * 255 + m_full / 2) / m_full;
    }

private:
    std::uint32_t m_mask;
    int m_shift;
    std::uint32_t m_full;
};

const std::uint8_t* unsignedBytes(const QByteArray& bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.constData());
}

class BmpDecoder {
public:
    BmpDecoder(QIODevice& device, const ImageReading& reading, Pacer& pacer)
        : m_device(device),
          m_pacer(pacer),
          m_header(readBmpHeader(device)),
          m_builder({.width = m_header.width,
                     .height = m_header.height,
                     .layout = {.alpha = true},
                     .colors = {.profile = m_header.profile},
                     .resolution = m_header.resolution},
                    reading, pacer) {}

    LoadedImage decode() {
        const bool alpha = usesAlpha();
        seekInBmp(m_device, m_header.pixelsOffset);
        if (m_header.runLengthEncoded)
            readRuns();
        else
            for (int row = 0; row < m_header.height; ++row) addPlainRow(row, alpha);
        if (std::ranges::any_of(m_header.masks, [](std::uint32_t mask) { return std::popcount(mask) > 8; }))
            m_builder.lose(Loss::Bits);
        return m_builder.finish();
    }

private:
    std::span<std::uint8_t> addRow(int row) {
        return m_builder.addRow(m_header.topDown ? row : static_cast<int>(m_header.height) - 1 - row);
    }

    /// The padding is skipped and not read, as some writers leave it off the last row.
    QByteArray readRow() {
        const qint64 bytes = (m_header.width * m_header.bitsPerPixel + 7) / 8;
        QByteArray row = readBmpBytes(m_device, bytes);
        m_device.skip(-bytes & 3);
        return row;
    }

    std::uint32_t pixelAt(const QByteArray& row, std::size_t x) const {
        const std::uint8_t* bytes = unsignedBytes(row) + x * (m_header.bitsPerPixel / 8);
        if (m_header.bitsPerPixel == 32) return qFromLittleEndian<quint32>(bytes);
        return qFromLittleEndian<quint16>(bytes) | (m_header.bitsPerPixel == 24 ? bytes[2] << 16 : 0);
    }

    /// Many writers declare an alpha channel and leave it all zero. Such an image is meant to be opaque.
    bool usesAlpha() {
        const std::uint32_t mask = m_header.masks[3];
        seekInBmp(m_device, m_header.pixelsOffset);
        for (int y = 0; mask != 0 && y < m_header.height; ++y) {
            const QByteArray row = readRow();
            for (int x = 0; x < m_header.width; ++x)
                if (pixelAt(row, x) & mask) return true;
            m_pacer.poll();
        }
        return false;
    }

    void addPlainRow(int y, bool useAlpha) {
        const QByteArray row = readRow();
        if (const int bits = m_header.bitsPerPixel; bits <= 8)
            return fillRgba(addRow(y),
                            [&](std::size_t x) { return m_header.palette[packedValue(unsignedBytes(row), x, bits)]; });
        const auto& masks = m_header.masks;
        const Channel red(masks[0]), green(masks[1]), blue(masks[2]), alpha(masks[3]);
        fillRgba(addRow(y), [&](std::size_t x) {
            const std::uint32_t pixel = pixelAt(row, x);
            return Rgba{red(pixel), green(pixel), blue(pixel), useAlpha ? alpha(pixel) : opaqueBlack[3]};
        });
    }

    std::uint8_t readByte() {
        char byte = 0;
        if (!m_device.getChar(&byte)) throw ImageFault::cutShort("BMP");
        return byte;
    }

    /// Pixels that the runs skip are transparent, as in a browser.
    void readRuns() {
        enum Escape { EndOfRow, EndOfImage, Move };
        const int bits = m_header.bitsPerPixel;
        std::vector<Rgba> row(m_header.width);
        std::size_t x = 0;
        int y = 0;
        const auto put = [&](std::uint32_t index) {
            if (x < row.size()) row[x++] = m_header.palette[index];
        };
        const auto endRows = [&](std::int64_t count) {
            for (; count > 0 && y < m_header.height; --count)
                fillRgba(addRow(y++), [&](std::size_t i) { return std::exchange(row[i], {}); });
        };
        while (y < m_header.height) {
            const std::uint8_t count = readByte();
            const std::uint8_t code = readByte();
            if (count > 0) {
                for (int i = 0; i < count; ++i) put(packedValue(&code, i % (8 / bits), bits));
            } else if (code == EndOfRow || code == EndOfImage) {
                endRows(code == EndOfRow ? 1 : m_header.height);
                x = 0;
            } else if (code == Move) {
                x += readByte();
                endRows(readByte());
            } else {
                const QByteArray literal = readBmpBytes(m_device, (code * bits + 15) / 16 * 2);
                for (int i = 0; i < code; ++i) put(packedValue(unsignedBytes(literal), i, bits));
            }
        }
    }

    QIODevice& m_device;
    Pacer& m_pacer;
    BmpHeader m_header;
    ImageBuilder m_builder;
};

} // namespace

LoadedImage decodeBmp(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return BmpDecoder(device, reading, pacer).decode();
}

} // namespace lloyd
