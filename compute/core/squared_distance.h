#pragma once

#include <span>

namespace lloyd {

/// Returns `sum` plus the squared distance, in double, between two points or two equally long lists of points.
inline double squaredDistance(std::span<const float> from, std::span<const float> to, double sum = 0) {
    for (std::size_t i = 0; i < from.size(); ++i) sum += (double{to[i]} - from[i]) * (double{to[i]} - from[i]);
    return sum;
}

} // namespace lloyd
