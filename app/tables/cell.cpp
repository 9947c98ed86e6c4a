#include "app/tables/cell.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <algorithm>

namespace lloyd {
namespace {

QString decoded(std::string_view text) {
    const QByteArrayView bytes(text);
    QStringDecoder utf8(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString result = utf8(bytes);
    return utf8.hasError() ? QString::fromLatin1(bytes) : result;
}

QRegularExpression whole(const QString& pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                              QRegularExpression::CaseInsensitiveOption |
                                  QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace

std::optional<double> parseCommaNumber(std::string_view text) {
    if (text.find('.') != std::string_view::npos) return std::nullopt;
    std::string withPoint(text);
    std::ranges::replace(withPoint, ',', '.');
    return parseNumber(withPoint);
}

CellKind kindOf(std::string_view text) {
    if (parseNumber(text)) return CellKind::Numeric;
    static const auto missing = whole(R"(|[-+]?(nan|inf|infinity)|#?n/?a|<na>|null|none|[-?.])");
    static const auto dottedDate = whole(R"(\d\d?\.\d\d?\.\d{2,4}|\d{4}\.\d\d?\.\d\d?)");
    static const auto dressedNumber = whole(R"([-+\x{2212}\x{2013}('\p{Sc}\s]*[.,]?\d(\s-|[\d.,'\x{2019}\s])*)"
                                            R"(([ed][-+]?\d+)?[-%)\p{Sc}\s]*)");
    const QString cell = decoded(text);
    if (missing.match(cell).hasMatch()) return CellKind::Missing;
    return dressedNumber.match(cell).hasMatch() && !dottedDate.match(cell).hasMatch() ? CellKind::Numeric
                                                                                      : CellKind::Word;
}

bool provesDecimalComma(std::string_view text) {
    return text.find(',') != std::string_view::npos && !text.ends_with(',') && parseCommaNumber(text) &&
           !mayGroupThousands(text);
}

bool mayGroupThousands(std::string_view text) {
    static const auto thousands = whole(R"([-+]?[1-9]\d{0,2}[,.]\d{3})");
    return thousands.match(decoded(text)).hasMatch();
}

std::string nameIn(std::string_view text) {
    return decoded(text).replace("\"\"", "\"").trimmed().toStdString();
}

} // namespace lloyd
