#include "gui/paint/format.h"

#include "app/io/duration_text.h"
#include "app/subjects/subject.h"
#include "app/tables/prepare/cell_values.h"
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

QString formatValue(const Subject& subject, std::size_t column, double value) {
    const Table& table = *subject.tableFile();
    const Coding& coding = table.codingOf(column);
    if (std::isnan(value)) return "–";
    if (coding.form == Coding::Form::Time) return QString::fromStdString(shortTimeText(value, coding));
    if (coding.form == Coding::Form::Levels || coding.form == Coding::Form::Boolean)
        return formatShare(std::round(std::clamp(value, 0.0, 1.0) * 1e6) / 1e6);
    if (coding.isPlace()) // Five decimals are a metre.
        return QString::number(coding.form == Coding::Form::Longitude ? table.features.usualLongitude(value) : value,
                               'f', 5)
            .replace('-', "−");
    const auto original = [&](const std::vector<double>& values) {
        return table.features.decoded(column, table.preparation.scaling.original(column, values[column]));
    };
    // Values are kept as float32 differences from the column's median, so one of 0 comes back a hair off.
    if (std::abs(value) < 2e-7 * std::abs(original(subject.info.units.shift))) return "0";
    const double range = original(subject.info.userHigh) - original(subject.info.userLow);
    const double more = range > 0 ? std::ceil(std::log10(std::abs(value) / range)) - 1 : 3;
    return formatNumber(value, 4 + static_cast<int>(std::clamp(more, 0.0, 11.0)));
}

QString formatAgreement(double index) {
    return QString::number(index, 'f', 3).replace('-', "−");
}

QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString literalTitle(QString text) {
    // Qt takes [*] for the place of a "modified" mark, and a doubled one for the text itself.
    return text.replace("[*]", "[*][*]");
}

const char* itemNoun(const Subject& subject) {
    return subject.image() ? "pixel" : "point";
}

QString inertiaUnit(const Subject& subject) {
    if (subject.standardized()) return "σ²";
    if (subject.tableFile() && subject.tableFile()->preparation.unit == Preparation::Unit::Metres) return "m²";
    return subject.image() && subject.info.space == ColorSpace::Srgb ? "levels²" : "units²";
}

} // namespace lloyd
