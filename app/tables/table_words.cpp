#include "app/tables/table_words.h"

#include "app/tables/cell.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

QString oneLine(std::string_view text) {
    constexpr std::size_t longest = 240;
    QString line = QString::fromUtf8(QByteArrayView(text.substr(0, longest)));
    for (QChar& letter : line)
        if (letter.isSpace() || letter.isNonCharacter() || letter.category() == QChar::Other_Control) letter = ' ';
    if (text.size() > longest) line.back() = u'…'; // The last character may have been cut in half.
    return line;
}

QString columnTitle(const std::vector<Column>& columns, std::size_t column) {
    return columns[column].name.empty() ? "column " + QString::number(column + 1) : oneLine(columns[column].name);
}

QString featureTitle(const Table& table, std::size_t feature) {
    const Coding& coding = table.codingOf(feature);
    const QString title = columnTitle(table.columns, coding.column);
    return coding.levels.empty() ? title : title + " = " + oneLine(coding.levels[table.features[feature].level]);
}

QString axisTitle(const Table& table, std::size_t feature) {
    const Coding& coding = table.codingOf(feature);
    if (!coding.isPlace() || !table.preparation.onGlobe()) return featureTitle(table, feature);
    return coding.form == Coding::Form::Longitude ? "east (m)"
           : table.features[feature].level == 0   ? "north (m)"
                                                  : "up (m)";
}

std::vector<std::size_t> naturalOrder(std::span<const std::string> texts) {
    std::vector<std::tuple<bool, double, QString, std::string_view>> keys;
    keys.reserve(texts.size());
    for (const std::string& text : texts)
        keys.emplace_back(text.empty(), parseNumber(text).value_or(INFINITY),
                          QString::fromStdString(text).toCaseFolded(), text);
    std::vector<std::size_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t first, std::size_t second) { return keys[first] < keys[second]; });
    return order;
}

} // namespace lloyd
