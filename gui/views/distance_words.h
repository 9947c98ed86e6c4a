#pragma once

#include "app/distances/neighborhood.h"

// What the window says of rows and of the distances between them.

namespace lloyd {

struct DistanceTimes;

/// The most significant digits that a distance is shown with.
constexpr int cellDigits = 5;

/// "point 12", "row 1,200", or for an image its `color` in hex.
QString rowName(const Subject& subject, std::size_t row, Argb color);

/// "Euclidean distances, units".
QString matrixTitle(const Subject& subject, Metric metric);

/// "12.5 units", "0.031".
QString formatCell(const Subject& subject, Metric metric, double value);

/// "Nearest to point 12: point 7 (1.25 units), 90 (1.5)."
QString describe(const Subject& subject, const Neighborhood& neighborhood);

QString describe(const Subject& subject, const DistanceTimes& times);

} // namespace lloyd
