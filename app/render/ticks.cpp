#include "app/render/ticks.h"

#include <algorithm>
#include <cmath>

namespace lloyd {

double tickStep(double range, double intervals) {
    if (!(range > 0)) return 1;
    const double least = range / std::max(intervals, 1.0);
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5})
        if (multiple * power >= least) return multiple * power;
    return 10 * power;
}

std::vector<double> ticksBetween(double low, double high, double step) {
    constexpr double slack = 1e-9; // Keeps a tick that lies on an end but for rounding.
    std::vector<double> ticks;
    if (!(std::max(std::abs(low), std::abs(high)) / step < 1e15)) return ticks;
    for (auto i = std::llround(std::ceil(low / step - slack)); static_cast<double>(i) <= high / step + slack; ++i)
        ticks.push_back(static_cast<double>(i) * step);
    return ticks;
}

} // namespace lloyd
