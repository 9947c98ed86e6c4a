#include "compute/methods/kmeans/effort.h"

#include <algorithm>

namespace lloyd {

Effort effortFor(const PointsInfo& table, int k, double seconds) {
    // The estimate was fitted to data without clusters, the slowest kind. A breath takes about as long as a start.
    const double startSeconds =
        1e-9 * static_cast<double>(table.rows) * (static_cast<double>(table.columns) + 2) * (k + 50.0);
    const double affordable = seconds / startSeconds;

    // Breaths fix local minima that further starts rarely escape, so they get most of the time. Small tables stop
    // gaining from either well before these limits.
    constexpr double mostRestarts = 10, leastBreaths = 8, mostBreaths = 500;
    return {static_cast<int>(std::clamp(0.25 * affordable, 1.0, mostRestarts)),
            static_cast<int>(std::clamp(0.75 * affordable, leastBreaths, mostBreaths))};
}

} // namespace lloyd
