#pragma once

#include "app/io/duration_text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <span>
#include <string>
#include <vector>

namespace lloyd::cli {

/// What a command found, for a script and for a person. Only one of the two is printed.
struct Report {
    QJsonObject json;
    std::string text;
    bool partlyFailed = false; ///< Makes the exit status 1. The errors have been printed already.
};

QJsonArray jsonArray(std::span<const double> numbers);
QJsonArray jsonArray(std::span<const std::string> texts);
QJsonArray jsonRows(std::span<const double> values, std::size_t columns);

/// The user's text with spaces for line breaks and whatever else a terminal would act on.
std::string printable(std::string text);

/// `value` to so many significant digits, for a person.
std::string rounded(double value, int digits);

/// The name and milliseconds of each phase.
using Phases = std::vector<std::pair<std::string, double>>;

/// Adds `timings_ms`, and a line on where the time went.
void addTimings(Report& report, const Phases& phases);

/// Adds the key that says whether the points were `Points::streamed`, and a line if so.
void addStreamed(Report& report, bool streamed);

using TextRows = std::vector<std::vector<std::string>>;

/// Lines of cells padded into columns. The first `leftAligned` columns are aligned left and the others right.
std::string aligned(const TextRows& rows, std::size_t leftAligned);

} // namespace lloyd::cli
