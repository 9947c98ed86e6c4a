#pragma once

#include "app/tables/dialect.h"
#include "compute/core/buffer.h"
#include "compute/core/pacer.h"

#include <QIODevice>
#include <QStringDecoder>

namespace lloyd {

/// A table file's content, copied into memory: first its start, then on request the rest. UTF-16 and UTF-32 are
/// turned into UTF-8 on the way. Throws a `TableError` for a failed read, or a file that is evidently no table.
class FileBytes {
public:
    /// Reads the first few megabytes. `device` is used until `readRest` returns.
    FileBytes(QIODevice& device, std::optional<Encoding> givenEncoding);

    /// Reports its progress from 0 to 1.
    void readRest(Pacer& pacer);

    bool complete() const { return m_complete; }
    bool isArray() const { return m_isArray; }
    std::string_view bytes() const { return {m_buffer.data(), m_size}; }

    /// The size that `bytes` will reach, as far as can be known.
    double expectedSize() const;

    /// The bytes with no byte order mark or end-of-file mark, and only whole lines while there is more to read.
    std::string_view text() const;

    /// Text with no sign of its encoding is taken as UTF-8 while it is valid as that, and as Windows-1252 if not.
    Encoding encoding() const { return m_encoding.value_or(m_validUtf8 ? Encoding::Utf8 : Encoding::Windows1252); }
    bool hasByteOrderMark() const { return m_hasByteOrderMark; }

private:
    std::string_view readPart();
    void append(std::string_view part);
    void reserve(std::size_t capacity);
    void checkUtf8();

    QIODevice* m_device;
    Buffer<char> m_part, m_buffer;
    std::size_t m_size = 0, m_sizeRead = 0, m_sizeChecked = 0;
    std::optional<Encoding> m_encoding;
    QStringDecoder m_decoder; ///< Valid for a wide encoding.
    QString m_halfLetter;     ///< A high surrogate that ended the last part.
    bool m_complete = false, m_isArray = false, m_validUtf8 = true, m_hasByteOrderMark = false;
};

} // namespace lloyd
