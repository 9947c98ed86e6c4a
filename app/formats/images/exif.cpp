#include "app/formats/images/exif.h"

#include <QBuffer>
#include <QDataStream>

#include <tiff.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace lloyd {
namespace {

constexpr int interoperabilityDirectoryTag = 0xa005;
constexpr int interoperabilityIndexTag = 1;
constexpr int gammaTag = 0xa500;

/// One directory of tags, in the form of TIFF or BigTIFF. Bytes beyond the end of the data read as 0.
class Directory {
public:
    /// Reads the directory at `offset`, or the first one if `offset` is 0.
    Directory(QIODevice& device, qint64 offset) : m_device(&device), m_bigEndian(bytesAt(0, 2) == "MM") {
        if (numberAt(2, 2) == TIFF_VERSION_BIG) m_offsetBytes = 8;
        list(offset > 0 ? offset : numberAt(m_offsetBytes, m_offsetBytes));
    }

    /// Returns the directory that `tag` points to, which is empty if the tag is missing.
    Directory child(int tag) const {
        Directory found = *this;
        found.list(integer(tag));
        return found;
    }

    qint64 integer(int tag, qint64 fallback = 0) const {
        const auto entry = m_entries.find(tag);
        if (entry == m_entries.end()) return fallback;
        const qint64 type = numberAt(entry->second + 2, 2);
        const bool isLong8 = m_offsetBytes == 8 && (type == TIFF_LONG8 || type == TIFF_IFD8);
        return numberAt(fieldOf(entry->second), isLong8 ? 8 : type == TIFF_LONG || type == TIFF_IFD ? 4 : 2);
    }

    /// Returns a tag's text, of up to three letters.
    QByteArray code(int tag) const {
        return m_entries.contains(tag) ? bytesAt(fieldOf(m_entries.at(tag)), 3) : QByteArray();
    }

    /// Returns one of a tag's fractions, or 0. Some writers store a whole number where the standard has a fraction.
    double fraction(int tag, int index = 0) const {
        if (!m_entries.contains(tag)) return 0;
        const qint64 entry = m_entries.at(tag), type = numberAt(entry + 2, 2);
        const qint64 count = numberAt(entry + 4, m_offsetBytes);
        if (index >= count) return 0;
        if (type == TIFF_SHORT || type == TIFF_LONG) return count == 1 ? static_cast<double>(integer(tag)) : 0;
        if (type != TIFF_RATIONAL && type != TIFF_SRATIONAL) return 0;
        const bool inField = 8 * count <= m_offsetBytes;
        const qint64 at = (inField ? fieldOf(entry) : numberAt(fieldOf(entry), m_offsetBytes)) + qint64{8} * index;
        const qint64 divisor = numberAt(at + 4, 4);
        return divisor == 0 ? 0 : static_cast<double>(numberAt(at, 4)) / static_cast<double>(divisor);
    }

private:
    void list(qint64 offset) {
        m_entries.clear();
        const int countBytes = m_offsetBytes == 8 ? 8 : 2;
        const qint64 count = offset == 0 ? 0 : std::min<qint64>(numberAt(offset, countBytes), 0xffff);
        for (qint64 i = 0; i < count; ++i) {
            const qint64 entry = offset + countBytes + i * (4 + 2 * m_offsetBytes);
            m_entries.emplace(static_cast<int>(numberAt(entry, 2)), entry);
        }
    }

    qint64 fieldOf(qint64 entry) const { return entry + 4 + m_offsetBytes; }

    QByteArray bytesAt(qint64 offset, int count) const {
        return offset + count <= m_device->size() && m_device->seek(offset) ? m_device->read(count) : QByteArray();
    }

    /// The result is capped at 2^48, so that sums of offsets cannot overflow.
    qint64 numberAt(qint64 offset, int count) const {
        QByteArray bytes = bytesAt(offset, count);
        if (!m_bigEndian) std::ranges::reverse(bytes);
        quint64 value = 0;
        for (const char byte : bytes) value = value << 8 | static_cast<uchar>(byte);
        return static_cast<qint64>(std::min(value, quint64{1} << 48));
    }

    QIODevice* m_device;
    bool m_bigEndian;
    int m_offsetBytes = 4;
    std::map<int, qint64> m_entries; ///< Where the entry of each tag starts.
};

std::optional<Resolution> resolutionOf(const Directory& image) {
    const qint64 unit = image.integer(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    const double x = image.fraction(TIFFTAG_XRESOLUTION), y = image.fraction(TIFFTAG_YRESOLUTION);
    return Resolution::of(x, y > 0 ? y : x,
                          unit == RESUNIT_INCH         ? metresPerInch
                          : unit == RESUNIT_CENTIMETER ? 0.01
                                                       : 0);
}

/// The DCF standard marks Adobe RGB as an uncalibrated colour space with the index "R03", and gives its primaries and
/// gamma too. Some cameras write the colour space 2 instead.
std::optional<ColorCoding> codingOf(const Directory& image) {
    constexpr int srgb = 1, adobeRgb = 2, uncalibrated = 0xffff;
    const Directory camera = image.child(TIFFTAG_EXIFIFD);
    const qint64 space = camera.integer(EXIFTAG_COLORSPACE);
    if (space == srgb) return std::nullopt;
    if (space == adobeRgb || camera.child(interoperabilityDirectoryTag).code(interoperabilityIndexTag) == "R03")
        return adobeRgbCoding();
    if (space != uncalibrated) return std::nullopt;
    Chromaticities xy{};
    for (int i = 0; i < 8; ++i)
        xy[i] = i < 2 ? image.fraction(TIFFTAG_WHITEPOINT, i) : image.fraction(TIFFTAG_PRIMARYCHROMATICITIES, i - 2);
    return codingOfGamma(xy, camera.fraction(gammaTag));
}

} // namespace

Exif readExif(QByteArrayView block) {
    constexpr QByteArrayView prefix("Exif\0\0", 6);
    QByteArray bytes = (block.startsWith(prefix) ? block.sliced(prefix.size()) : block).toByteArray();
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    return readExif(buffer, 0);
}

Exif readExif(QIODevice& tiff, qint64 offset) {
    const Directory image(tiff, offset);
    const qint64 orientation = image.integer(TIFFTAG_ORIENTATION);
    return {orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1, resolutionOf(image),
            codingOf(image)};
}

QByteArray exifBlockOf(const Resolution& resolution) {
    constexpr quint32 fractionsOffset = 8 + 2 + 3 * 12 + 4;
    QByteArray block;
    QDataStream out(&block, QIODevice::WriteOnly);
    const auto entry = [&](quint16 tag, quint16 type, quint32 field) { out << tag << type << quint32{1} << field; };
    out << quint16{TIFF_BIGENDIAN} << quint16{TIFF_VERSION_CLASSIC} << quint32{8} << quint16{3};
    entry(TIFFTAG_XRESOLUTION, TIFF_RATIONAL, fractionsOffset);
    entry(TIFFTAG_YRESOLUTION, TIFF_RATIONAL, fractionsOffset + 8);
    entry(TIFFTAG_RESOLUTIONUNIT, TIFF_SHORT, (resolution.perMetre ? RESUNIT_INCH : RESUNIT_NONE) << 16);
    out << quint32{0};
    for (const double density : {resolution.x, resolution.y}) {
        const double value = resolution.perMetre ? density * metresPerInch : density;
        const quint32 divisor = value < 400'000 ? 10'000 : 1;
        const auto dividend = static_cast<quint32>(std::llround(value * divisor));
        out << dividend / std::gcd(dividend, divisor) << divisor / std::gcd(dividend, divisor);
    }
    return block;
}

} // namespace lloyd
