#pragma once

#include <QStringDecoder>
#include <QStringEncoder>

#include <optional>
#include <string>
#include <string_view>

// ICU detects encodings, and Qt converts them, through ICU for all but Unicode's own.

namespace lloyd {

/// The standard name, in lower case, of the encoding that goes by this name or alias.
std::optional<std::string> encodingNamed(std::string_view name);

/// The encoding that a byte order mark at the start of a file declares.
std::optional<std::string> markedEncoding(std::string_view start);

/// Returns ICU's guess at the encoding, or nothing for plain ASCII, which any encoding may follow.
std::optional<std::string> detectedEncoding(std::string_view bytes);

/// UTF-8 text as the bytes of a file, with no byte order mark.
std::string encodeText(std::string_view utf8, const std::string& encoding);

/// Converts the consecutive parts of a file to UTF-8. A character may straddle two parts.
class TextDecoder {
public:
    explicit TextDecoder(const std::string& encoding) : m_decoder(encoding.c_str()) {}

    QByteArray operator()(std::string_view part) { return m_encoder(QString(m_decoder(QByteArrayView(part)))); }

private:
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringEncoder::Utf8};
};

} // namespace lloyd
