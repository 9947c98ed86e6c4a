#include "app/io/number_text.h"

#include "app/io/duration_text.h"
#include "compute/core/text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace lloyd {

QString formatDuration(double milliseconds) {
    return QString::fromStdString(duration(milliseconds));
}

QString formatCount(double count) {
    return QString::fromStdString(grouped(std::llround(count)));
}

QString formatCount(double count, const char* noun) {
    return QString::fromStdString(counted(std::llround(count), noun));
}

QString formatNumber(double value, int digits) {
    const double size = std::abs(value);
    const bool whole = size >= std::pow(10, digits - 1) && size < 1e12;
    const QString text = QLocale(QLocale::English).toString(size, whole ? 'f' : 'g', whole ? 0 : digits);
    return value < 0 ? "−" + text : text;
}

QString formatCompact(double value) {
    for (const auto& [unit, suffix] : {std::pair{1e12, "T"}, {1e9, "G"}, {1e6, "M"}, {1e3, "k"}})
        if (std::abs(value) >= unit) return formatNumber(value / unit, 4) + suffix;
    return formatNumber(value, 4);
}

QString formatShare(double fraction) {
    return fraction > 0 && fraction < 0.0005 ? "<0.1%" : QString::number(100 * fraction, 'f', 1) + '%';
}

QString formatAgreement(double index) {
    return QString::number(index, 'f', 3).replace('-', "−");
}

QString inWords(QStringList items, const QString& conjunction) {
    if (items.size() < 2) return items.value(0);
    const QString last = items.takeLast();
    return items.join(", ") + ' ' + conjunction + ' ' + last;
}

QString anyOfSuffixes(QStringList suffixes) {
    for (QString& suffix : suffixes) suffix.prepend('.');
    return inWords(suffixes, "or");
}

QStringList textsOf(const std::vector<std::string>& sentences) {
    QStringList texts;
    for (const std::string& sentence : sentences) texts << QString::fromStdString(sentence);
    return texts;
}

} // namespace lloyd
