#pragma once

#include <QString>

#include <vector>

namespace lloyd {

struct PlotAxis;

struct Tick {
    double position = 0; ///< In the plot's coordinates.
    QString label;       ///< In the user's units.
};

/// Ticks at round values from `low` to `high`, about `step` or more apart. On an axis that shows a logarithm, a date or
/// a category, they are round in the user's units and not in the plot's.
std::vector<Tick> ticksOf(const PlotAxis& axis, double low, double high, double step);

/// The same for plain numbers, and for seconds since 1970.
std::vector<Tick> ticksOf(double low, double high, double step);
std::vector<Tick> timeTicks(double low, double high, double step);

} // namespace lloyd
