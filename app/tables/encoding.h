#pragma once

#include "app/tables/dialect.h"

namespace lloyd {

/// UTF-8 text as the bytes of a file, with no byte order mark. A table's own text comes back as the bytes it was.
std::string encodeText(std::string_view utf8, Encoding encoding);

/// The bytes that start a file which has a mark. Windows-1252 has none.
std::string_view byteOrderMarkOf(Encoding encoding);

} // namespace lloyd
