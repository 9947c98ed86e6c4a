#pragma once

#include <QByteArray>
#include <QtEndian>

#include <libdeflate.h>

namespace lloyd {

inline QByteArray bigEndian(std::uint32_t number) {
    QByteArray bytes(sizeof number, Qt::Uninitialized);
    qToBigEndian(number, bytes.data());
    return bytes;
}

/// Appends a chunk with its length and checksum.
inline void appendChunk(QByteArray& png, const char* type, QByteArrayView data) {
    png += bigEndian(data.size());
    const qsizetype start = png.size();
    png.append(type).append(data);
    png += bigEndian(libdeflate_crc32(0, png.constData() + start, png.size() - start));
}

} // namespace lloyd
