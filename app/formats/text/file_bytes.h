#pragma once

#include "app/tables/dialect.h"
#include "app/tables/encoding.h"
#include "compute/core/buffer.h"
#include "compute/core/pacer.h"

#include <QIODevice>

namespace lloyd {

/// A table file's content, copied into memory: first its start, then on request the rest. Text is
/// turned into UTF-8 on the way. Throws a `TableError` for a failed read, or a file that is evidently no table.
class FileBytes {
public:
    /// Reads the first few megabytes. `device` is used until `readRest` returns. A byte order mark overrules
    /// `givenEncoding`.
    FileBytes(QIODevice& device, const std::optional<std::string>& givenEncoding);

    /// Reads the start of a binary file, whose bytes stay as they are.
    explicit FileBytes(QIODevice& device);

    /// Reports its progress from 0 to 1.
    void readRest(Pacer& pacer);

    bool complete() const { return m_complete; }
    std::string_view bytes() const { return {m_buffer.data(), m_size}; }

    /// The size that `bytes` will reach, as far as can be known.
    double expectedSize() const;

    /// The bytes with no byte order mark or end-of-file mark, and only whole lines while there is more to read.
    std::string_view text() const;

    /// The file's encoding. It may change in `readRest` if the start is plain ASCII.
    std::string encoding() const { return m_encoding.value_or(utf8Name); }
    bool hasByteOrderMark() const { return m_hasByteOrderMark; }

private:
    void readOnAllThreads(Pacer& pacer);
    std::string_view readPart();
    void append(std::string_view part);
    void reserve(std::size_t capacity);
    void useEncoding(std::optional<std::string> encoding);

    QIODevice* m_device;
    Buffer<char> m_part, m_buffer;
    std::size_t m_size = 0, m_sizeRead = 0;
    std::optional<std::string> m_encoding;
    std::optional<TextDecoder> m_decoder;
    bool m_complete = false, m_hasByteOrderMark = false;
};

} // namespace lloyd
