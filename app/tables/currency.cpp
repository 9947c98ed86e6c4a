#include "app/tables/currency.h"

#include "app/tables/cell.h"
#include "app/tables/sample.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace lloyd {
namespace {

/// The same sign is written with and without a last full stop.
QString withoutStop(QString sign) {
    if (sign.endsWith('.')) sign.chop(1);
    return sign;
}

bool isCurrency(const QString& sign) {
    static const QSet<QString> signs = [] {
        QSet<QString> all;
        for (const QLocale& locale :
             QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory))
            all << withoutStop(locale.currencySymbol()) << locale.currencySymbol(QLocale::CurrencyIsoCode);
        return all;
    }();
    const auto isSymbol = [](QChar letter) { return letter.category() == QChar::Symbol_Currency; };
    return (sign.size() <= 3 && std::ranges::any_of(sign, isSymbol)) || signs.contains(withoutStop(sign));
}

/// Returns the word before or after a number. Cells such as R12 or 10K are taken for names, and give nothing.
QString signBesideNumber(std::string_view cell) {
    static const QRegularExpression amount(R"(^[-−(]?(?|([\p{L}\p{Sc}][\p{L}\p{M}\p{Sc}./]*)\h*[-−]?\d[\d\h.,']*)"
                                           R"(|\d[\d\h.,']*([\p{L}\p{Sc}][\p{L}\p{M}\p{Sc}./]*))\)?$)");
    static const QRegularExpression name(R"(^([A-Za-z]+\d+|\d+[A-Za-z]|[A-Z][\d.]+|[\d.]+[A-Z])$)");
    const QString text = QString::fromUtf8(QByteArrayView(cell));
    return name.match(text).hasMatch() ? QString() : amount.match(text).captured(1);
}

} // namespace

std::string guessCurrency(Records rows, std::size_t column) {
    constexpr std::size_t longestAmount = 48;
    constexpr int mostTries = 5;
    int tries = 0;
    for (const Record& row : rows) {
        const std::string_view cell = row.cell(column);
        if (isMissing(cell)) continue;
        if (++tries > mostTries) break;
        if (cell.size() > longestAmount || !isWord(cell)) continue;
        const QString found = signBesideNumber(cell);
        if (found.isEmpty() || !isCurrency(found)) continue;
        std::string sign = found.toStdString();
        std::ptrdiff_t balance = 0;
        for (const Record& other : rows)
            if (const std::string_view text = other.cell(column); !isMissing(text))
                balance += std::isnan(amountIn(text, '.', sign)) && std::isnan(amountIn(text, ',', sign))
                               ? -3
                               : (isWord(text) ? 1 : -1);
        if (balance > 0) return sign;
    }
    return {};
}

std::optional<char> delimiterOfAmounts(std::string_view text) {
    constexpr std::size_t mostBytes = 4000;
    text = text.substr(0, nextLine(text, mostBytes));
    for (const char delimiter : {'\t', ';', '|'}) {
        std::vector<Record> rows = sampleRecords(text, {.delimiter = delimiter}, 0);
        if (rows.size() > 1) rows.erase(rows.begin()); // The first row may be the header.
        const std::size_t width = rows.empty() ? 0 : rows[rows.size() / 2].cells.size();
        std::erase_if(rows, [width](const Record& row) { return row.cells.size() != width; });
        if (width < 2) continue;
        for (std::size_t column = 0; column < width; ++column)
            if (!guessCurrency(rows, column).empty()) return delimiter;
    }
    return std::nullopt;
}

double amountIn(std::string_view text, char decimal, std::string_view currency) {
    const std::size_t place = currency.empty() ? std::string_view::npos : text.find(currency);
    if (place == std::string_view::npos) return numberIn(text, decimal);
    std::string dollars(text.substr(0, place));
    dollars += '$';
    return anyNumberIn(dollars.append(text.substr(place + currency.size())), decimal);
}

} // namespace lloyd
