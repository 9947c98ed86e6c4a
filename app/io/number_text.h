#pragma once

#include <QStringList>

// These functions format numbers and lists for people to read.

namespace lloyd {

/// "8.2 µs", "1.94 ms", "12.3 s".
QString formatDuration(double milliseconds);

/// "1,234,567".
QString formatCount(double count);

/// "1 point", "1,200 points".
QString formatCount(double count, const char* noun);

/// Rounds to `digits` significant digits, with a true minus sign: "−0.25", "5,921.4", "3.2e+15".
QString formatNumber(double value, int digits);

/// Abbreviates a number where room is short: "950", "12.5k", "3M".
QString formatCompact(double value);

/// "12.5%", "<0.1%".
QString formatShare(double fraction);

/// Formats an adjusted Rand index: "0.730".
QString formatAgreement(double index);

/// Joins items as "a, b and c", where `conjunction` is "and".
QString inWords(QStringList items, const QString& conjunction);

/// Lists suffixes as ".png, .gif or .webp".
QString anyOfSuffixes(QStringList suffixes);

QStringList textsOf(const std::vector<std::string>& sentences);

} // namespace lloyd
