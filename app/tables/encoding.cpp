#include "app/tables/encoding.h"

#include "app/tables/dialect.h"

#include <unicode/ucsdet.h>

#include <algorithm>

namespace lloyd {
namespace {

std::size_t plainAsciiLength(std::string_view bytes) {
    const auto isPlain = [](char byte) { return static_cast<signed char>(byte) > 0; };
    constexpr std::size_t step = 256; // A loop of fixed length with no exit is vectorized.
    std::size_t length = 0;
    for (; length + step <= bytes.size(); length += step) {
        unsigned char others = 0;
        for (std::size_t i = 0; i < step; ++i) others |= static_cast<unsigned char>(!isPlain(bytes[length + i]));
        if (others != 0) break;
    }
    while (length < bytes.size() && isPlain(bytes[length])) ++length;
    return length;
}

/// ICU's detector needs a few hundred bytes of prose, and a table may have one accented word. So this repeats the text
/// among English words, which makes a Western European encoding the likeliest where there is little other evidence.
std::string detectorSample(std::string_view bytes) {
    constexpr std::size_t mostBytes = 512;
    // Cuts at a separator.
    bytes = bytes.substr(0, std::min(bytes.find_first_of("\n\t ,;", mostBytes), 16 * mostBytes));
    std::string sample;
    for (int copy = 0; copy < 12; ++copy)
        sample.append(copy % 3 == 0 ? bytes : "").append(" the name and the date of the sample ");
    return sample;
}

} // namespace

std::optional<std::string> encodingNamed(std::string_view name) {
    const QStringDecoder decoder(std::string(name).c_str());
    if (name.empty() || !decoder.isValid()) return std::nullopt;
    const std::string standard = QByteArray(decoder.name()).toLower().toStdString();
    // These names are taken as web browsers take them.
    if (standard == "iso-8859-1") return "windows-1252";
    return standard == "utf-16" || standard == "utf-32" ? standard + "le" : standard;
}

std::optional<std::string> markedEncoding(std::string_view start) {
    const auto encoding = QStringConverter::encodingForData(QByteArrayView(start));
    return encoding ? encodingNamed(QStringConverter::nameForEncoding(*encoding)) : std::nullopt;
}

std::optional<std::string> detectedEncoding(std::string_view bytes) {
    constexpr std::size_t context = 32;
    const std::size_t plain = plainAsciiLength(bytes);
    if (plain == bytes.size()) return std::nullopt;
    const std::string sample = detectorSample(bytes.substr(plain - std::min(plain, context)));
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    return match ? encodingNamed(ucsdet_getName(match, &status)) : std::nullopt;
}

std::string encodeText(std::string_view utf8, const std::string& encoding) {
    if (encoding == utf8Name) return std::string(utf8);
    // Qt would drop a byte order mark from the start of the text.
    const QString text = QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(utf8);
    return QByteArray(QStringEncoder(encoding.c_str())(text)).toStdString();
}

} // namespace lloyd
