#include "app/io/color_text.h"

#include <QRegularExpression>

#include <bit>

namespace lloyd {

QString hexOf(Argb color) {
    return QString::asprintf("#%08x", std::rotl(color, 8)).left(color >> 24 == 255 ? 7 : 9);
}

std::optional<Argb> parseHexColor(const QString& text) {
    static const QRegularExpression pattern("^#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$",
                                            QRegularExpression::CaseInsensitiveOption);
    const QString digits = pattern.match(text.trimmed()).captured(1);
    if (digits.isEmpty()) return std::nullopt;
    QString rgba;
    for (const QChar digit : digits) rgba += QString(digits.size() <= 4 ? 2 : 1, digit);
    return std::rotr(rgba.leftJustified(8, 'f').toUInt(nullptr, 16), 8);
}

} // namespace lloyd
