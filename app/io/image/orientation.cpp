#include "app/io/image/orientation.h"

namespace lloyd {

int exifOrientation(QByteArrayView exif) {
    constexpr QByteArrayView prefix("Exif\0\0", 6);
    if (exif.startsWith(prefix)) exif = exif.sliced(prefix.size());
    const bool bigEndian = exif.startsWith("MM");
    const auto number = [&](qsizetype offset, int bytes) {
        qsizetype value = 0;
        if (offset + bytes > exif.size()) return value;
        for (int i = 0; i < bytes; ++i)
            value = value << 8 | static_cast<uchar>(exif[offset + (bigEndian ? i : bytes - 1 - i)]);
        return value;
    };

    constexpr int orientationTag = 0x112;
    constexpr int longType = 4;
    constexpr int entryBytes = 12;
    const qsizetype directory = number(4, 4);
    for (qsizetype i = 0; i < number(directory, 2); ++i) {
        const qsizetype entry = directory + 2 + i * entryBytes;
        if (number(entry, 2) != orientationTag) continue;
        const qsizetype value = number(entry + 8, number(entry + 2, 2) == longType ? 4 : 2);
        if (value >= 1 && value <= 8) return static_cast<int>(value);
    }
    return 1;
}

Orientation::Orientation(QSize stored, int exifValue) {
    const bool transposed = exifValue >= 5 && exifValue <= 8;
    m_size = transposed ? stored.transposed() : stored;
    qsizetype across = 1;
    qsizetype down = m_size.width();
    if (exifValue == 2 || exifValue == 3 || exifValue == 6 || exifValue == 7) {
        m_origin += m_size.width() - 1;
        across = -across;
    }
    if (exifValue == 3 || exifValue == 4 || exifValue == 7 || exifValue == 8) {
        m_origin += (m_size.height() - 1) * down;
        down = -down;
    }
    m_stepX = transposed ? down : across;
    m_stepY = transposed ? across : down;
}

} // namespace lloyd
