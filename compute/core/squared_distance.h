#pragma once

#include <span>

namespace lloyd {

/// In double, between two points or two lists of them, added to `sum`.
inline double squaredDistance(std::span<const float> from, std::span<const float> to, double sum = 0) {
    for (std::size_t i = 0; i < from.size(); ++i) sum += (double{to[i]} - from[i]) * (double{to[i]} - from[i]);
    return sum;
}

} // namespace lloyd
