#include "app/tables/encoding.h"

#include <QStringEncoder>

#include <algorithm>

namespace lloyd {
namespace {

using namespace std::string_view_literals;

/// Where Windows-1252 differs from Latin-1: the bytes from 0x80. The five that it leaves undefined stand for
/// themselves, so that any bytes survive being decoded and encoded again.
constexpr std::u16string_view windowsLetters = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
constexpr char16_t firstWindowsLetter = 0x80;
static_assert(windowsLetters.size() == 32);

bool isAscii(std::string_view text) {
    return std::ranges::none_of(text, [](char letter) { return (letter & 0x80) != 0; });
}

/// Whether the start of a file is mostly ASCII in units of `size` bytes, with the letter at `place` in each.
bool isSpacedAscii(std::string_view start, std::size_t size, std::size_t place) {
    const std::size_t units = std::min<std::size_t>(start.size() / size, 1024);
    std::size_t letters = 0;
    for (std::size_t i = 0; i < units; ++i) {
        const std::string_view unit = start.substr(i * size, size);
        if (unit[place] != '\0' && std::ranges::count(unit, '\0') == std::ssize(unit) - 1) ++letters;
    }
    return letters * 2 > units;
}

} // namespace

std::string encodeText(std::string_view utf8, Encoding encoding) {
    if (encoding == Encoding::Utf8 || (!isWide(encoding) && isAscii(utf8))) return std::string(utf8);
    QString text = QString::fromUtf8(QByteArrayView(utf8));
    if (isWide(encoding)) return QByteArray(QStringEncoder(converterOf(encoding))(text)).toStdString();
    for (QChar& letter : text)
        if (letter.unicode() > 0xff)
            if (const std::size_t index = windowsLetters.find(letter.unicode()); index != std::u16string_view::npos)
                letter = static_cast<char16_t>(firstWindowsLetter + index);
    return text.toLatin1().toStdString();
}

std::string decodeText(std::string_view text, Encoding encoding) {
    if (encoding != Encoding::Windows1252 || isAscii(text)) return std::string(text);
    QString decoded = QString::fromLatin1(QByteArrayView(text));
    for (QChar& letter : decoded)
        if (const auto index = static_cast<std::size_t>(letter.unicode() - firstWindowsLetter);
            index < windowsLetters.size())
            letter = windowsLetters[index];
    return decoded.toStdString();
}

std::string_view byteOrderMarkOf(Encoding encoding) {
    switch (encoding) {
    case Encoding::Utf8: return "\xef\xbb\xbf";
    case Encoding::Utf16LE: return "\xff\xfe";
    case Encoding::Utf16BE: return "\xfe\xff";
    case Encoding::Utf32LE: return "\xff\xfe\0\0"sv;
    case Encoding::Utf32BE: return "\0\0\xfe\xff"sv;
    case Encoding::Windows1252: break;
    }
    return {};
}

std::optional<Encoding> evidentEncoding(std::string_view start) {
    using enum Encoding;
    for (const Encoding encoding : {Utf8, Utf32LE, Utf32BE, Utf16LE, Utf16BE})
        if (start.starts_with(byteOrderMarkOf(encoding))) return encoding;
    if (isSpacedAscii(start, 4, 0)) return Utf32LE;
    if (isSpacedAscii(start, 4, 3)) return Utf32BE;
    if (isSpacedAscii(start, 2, 0)) return Utf16LE;
    if (isSpacedAscii(start, 2, 1)) return Utf16BE;
    return std::nullopt;
}

QStringConverter::Encoding converterOf(Encoding encoding) {
    if (encoding == Encoding::Utf16LE) return QStringConverter::Utf16LE;
    if (encoding == Encoding::Utf16BE) return QStringConverter::Utf16BE;
    return encoding == Encoding::Utf32LE ? QStringConverter::Utf32LE : QStringConverter::Utf32BE;
}

} // namespace lloyd
