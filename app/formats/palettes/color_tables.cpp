#include "app/formats/palettes/color_tables.h"

#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/pixel_limit.h"
#include "app/io/input_file.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"

#include <QBuffer>
#include <QSet>
#include <QtEndian>

namespace lloyd {
namespace {

constexpr int actEntries = 256;
constexpr int actTableBytes = 3 * actEntries;

/// Stops at `maxClusters` colours, which is too many for a palette.
std::vector<Argb> distinct(std::span<const Argb> colors) {
    std::vector<Argb> found;
    QSet<Argb> seen;
    for (const Argb color : colors) {
        if (seen.size() == maxClusters) break;
        if (seen.contains(color)) continue;
        seen << color;
        found.push_back(color);
    }
    return found;
}

Argb colorAtByte(const QByteArray& bytes, qsizetype at) {
    return qRgb(bytes[at], bytes[at + 1], bytes[at + 2]);
}

} // namespace

QByteArray encodeJasc(std::span<const Argb> palette) {
    QString text = QStringLiteral("JASC-PAL\r\n0100\r\n%1\r\n").arg(palette.size());
    for (const Argb color : palette) {
        text += QString::asprintf("%d %d %d", qRed(color), qGreen(color), qBlue(color));
        text += qAlpha(color) < 255 ? QString::asprintf(" %d\r\n", qAlpha(color)) : "\r\n";
    }
    return text.toLatin1();
}

std::vector<Argb> decodeJasc(const QStringList& lines, const QString& path) {
    std::vector<Argb> palette;
    int stated = -1;
    for (qsizetype line = 2; line < lines.size(); ++line) {
        // DOS programs end a text with Ctrl+Z.
        if (lines[line].isEmpty() || lines[line].startsWith('#') || lines[line].startsWith('\x1a')) continue;
        const QStringList words = lines[line].split(' ');
        if (stated < 0 && words.size() == 1) {
            stated = words.front().toInt();
            continue;
        }
        int levels[] = {0, 0, 0, 255};
        for (int channel = 0; channel < std::clamp<qsizetype>(words.size(), 3, 4); ++channel) {
            bool isNumber = false;
            levels[channel] = words.value(channel).toInt(&isNumber);
            if (!isNumber || levels[channel] < 0 || levels[channel] > 255)
                throw readError(path, QStringLiteral("line %1 is not 3 or 4 numbers from 0 to 255").arg(line + 1));
        }
        palette.push_back(qRgba(levels[0], levels[1], levels[2], levels[3]));
    }
    if (std::ssize(palette) < stated)
        throw readError(path, QStringLiteral("the JASC palette is cut short: it has %1 of its %2 colours")
                                  .arg(palette.size())
                                  .arg(stated));
    // Some writers put a 0 after every colour, as Windows does in memory.
    if (palette.size() > 1 && std::ranges::all_of(palette, [](Argb color) { return qAlpha(color) == 0; }))
        for (Argb& color : palette) color |= 0xff000000;
    return distinct(palette);
}

bool hasSizeOfAct(const QByteArray& bytes) {
    return bytes.size() == actTableBytes || bytes.size() == actTableBytes + 4;
}

// The table may be followed by the number of colours in use and the index of the clear one, in 16 bits each.
QByteArray encodeAct(std::span<const Argb> palette) {
    if (palette.size() > actEntries)
        throw Error("An ACT palette holds at most 256 colours, not " + grouped(palette.size()) +
                    ". Write a .gpl or an .ase.");
    QByteArray bytes(actTableBytes + 4, 0);
    for (qsizetype i = 0; i < 3 * std::ssize(palette); ++i)
        bytes[i] = static_cast<char>(channelOf(palette[i / 3], static_cast<int>(i % 3)));
    const auto clear = std::ranges::find(palette, AlphaKind::Clear, kindOf);
    qToBigEndian<quint16>(palette.size(), bytes.data() + actTableBytes);
    qToBigEndian<quint16>(clear == palette.end() ? 0xffff : clear - palette.begin(), bytes.data() + actTableBytes + 2);
    return bytes;
}

std::vector<Argb> decodeAct(const QByteArray& bytes) {
    const auto field = [&](int at) {
        return bytes.size() > actTableBytes ? qFromBigEndian<quint16>(bytes.constData() + actTableBytes + at) : 0xffff;
    };
    std::vector<Argb> palette(field(0) > 0 ? std::min(field(0), actEntries) : actEntries);
    for (qsizetype i = 0; i < std::ssize(palette); ++i)
        palette[i] = field(0) > 0 && i == field(2) ? 0 : colorAtByte(bytes, 3 * i);
    return distinct(palette);
}

bool isRiffPalette(const QByteArray& bytes) {
    return bytes.startsWith("RIFF") && bytes.mid(8, 8) == "PAL data";
}

std::vector<Argb> decodeRiffPalette(const QByteArray& bytes, const QString& path) {
    constexpr qsizetype start = 24; // The number of entries is just before this, and each takes 4 bytes.
    const qsizetype count = bytes.size() < start ? 0 : qFromLittleEndian<quint16>(bytes.constData() + start - 2);
    if (bytes.size() < start + 4 * count) throw readError(path, "the RIFF palette is cut short");
    std::vector<Argb> palette(count);
    for (qsizetype i = 0; i < count; ++i) palette[i] = colorAtByte(bytes, start + 4 * i);
    return distinct(palette);
}

std::optional<std::vector<Argb>> decodeSwatchImage(const QByteArray& bytes, const QString& path) try {
    const auto format =
        std::ranges::find_if(imageFormats(), [&](const ImageFormat& known) { return known.recognises(bytes); });
    if (format == imageFormats().end()) return std::nullopt;
    const PixelLimit limit(16'000'000);
    ImageReading reading = ImageReading::asStored();
    reading.colorTags = true;
    QBuffer buffer;
    buffer.setData(bytes);
    buffer.open(QIODevice::ReadOnly);
    Pacer unwatched;
    std::vector<Argb> palette = distinct(format->decode(buffer, reading, unwatched).pixels());
    if (palette.size() < maxClusters) std::erase(palette, 0);
    return palette;
} catch (const ImageFault& fault) {
    throw readError(path, fault.what());
}

} // namespace lloyd
