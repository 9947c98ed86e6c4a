#pragma once

#include "compute/core/pixels.h"

#include <QString>

// Numbers as a person reads them.

namespace lloyd {

class Subject;

/// "8.2 µs", "1.94 ms", "12.3 s".
QString formatDuration(double milliseconds);

/// "1,234,567".
QString formatCount(double count);

/// "1 point", "1,200 points".
QString formatCount(double count, const char* noun);

/// To `digits` significant digits, with a true minus sign: "−0.25", "5,921.4", "3.2e+15".
QString formatNumber(double value, int digits);

/// For where room is short: "950", "12.5k", "3M".
QString formatCompact(double value);

/// "12.5%", "<0.1%".
QString formatShare(double fraction);

/// A value in the original units of one of the columns in use, with the digits that the column's range calls for.
QString formatValue(const Subject& subject, std::size_t column, double value);

/// An adjusted Rand index: "0.730".
QString formatAgreement(double index);

/// A tooltip that shows `text` as it is. Qt would take some texts for markup.
QString plainToolTip(const QString& text);

/// A window title that shows `text` as it is.
QString literalTitle(QString text);

/// What the weight of `data` counts: "point" or "pixel".
const char* itemNoun(const Subject& subject);

/// "units²"; for an image in sRGB "levels²", and for a standardized table "σ²".
QString inertiaUnit(const Subject& subject);

} // namespace lloyd
