#pragma once

#include "app/tables/dialect.h"

#include <QStringConverter>

namespace lloyd {

/// UTF-8 text as the bytes of a file, with no byte order mark. A table's own text comes back as the bytes it was.
std::string encodeText(std::string_view utf8, Encoding encoding);

/// The bytes that start a file which has a mark. Windows-1252 has none.
std::string_view byteOrderMarkOf(Encoding encoding);

/// Whether it is UTF-16 or UTF-32. Such a file is turned into UTF-8 as it is read, and any other is parsed as it is.
constexpr bool isWide(Encoding encoding) {
    return encoding != Encoding::Utf8 && encoding != Encoding::Windows1252;
}

/// The encoding that the start of a file shows, by a mark or by where its zero bytes are.
std::optional<Encoding> evidentEncoding(std::string_view start);

/// Qt's name for a wide encoding.
QStringConverter::Encoding converterOf(Encoding encoding);

/// Parsed text, from a file in this encoding, as UTF-8.
std::string decodeText(std::string_view text, Encoding encoding);

} // namespace lloyd
