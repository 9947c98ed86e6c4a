#include "app/tables/dialect.h"

#include <QByteArray>

#include <algorithm>
#include <cctype>

namespace lloyd {
namespace {

/// In lower case and without hyphens, so that "UTF8" is "utf-8".
QByteArray folded(std::string_view name) {
    return QByteArrayView(name).toByteArray().toLower().replace("-", "").replace("_", "");
}

template <typename Names>
auto valueNamed(const Names& names, std::string_view text) {
    const auto found = std::ranges::find(names, folded(text), [](const auto& entry) { return folded(entry.name); });
    return found == names.end() ? std::nullopt : std::optional(found->value);
}

} // namespace

std::optional<char> delimiterNamed(std::string_view text) {
    if (text == "\t" || text == "\\t") return '\t';
    if (text == " " || text == "whitespace") return ' ';
    if (text.size() == 1 && std::ispunct(static_cast<unsigned char>(text[0])) && text != "\"") return text[0];
    return valueNamed(delimiterNames, text);
}

std::optional<char> decimalNamed(std::string_view text) {
    if (text == "." || text == ",") return text[0];
    return folded(text) == "dot" ? '.' : valueNamed(decimalNames, text);
}

std::optional<Encoding> encodingNamed(std::string_view text) {
    const QByteArray name = folded(text);
    if (name == "utf16") return Encoding::Utf16LE;
    if (name == "utf32") return Encoding::Utf32LE;
    if (name == "cp1252" || name == "latin1" || name == "iso88591") return Encoding::Windows1252;
    return valueNamed(encodingNames, text);
}

std::string_view nameOf(Encoding encoding) {
    return std::ranges::find(encodingNames, encoding, &Named<Encoding>::value)->name;
}

} // namespace lloyd
