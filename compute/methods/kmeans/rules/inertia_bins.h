#pragma once

#include "compute/core/float_bits.h"

#include <array>
#include <cmath>
#include <cstdint>

namespace lloyd {

constexpr int inertiaBinCount = 256;

/// An exact sum of weighted float32 values: one integer for each exponent, holding the sum of weight x significand.
/// No single fixed-point scale would do, as one far outlier would round all other distances to 0.
using InertiaBins = std::array<std::uint64_t, inertiaBinCount>;

struct InertiaTerm {
    int bin;
    std::uint64_t amount;
};

LLOYD_PORTABLE inline InertiaTerm inertiaTerm(float squaredDistance, std::uint32_t weight) {
    const std::uint32_t bits = floatBits(squaredDistance);
    const std::uint32_t exponent = bits >> 23;
    const std::uint32_t significand = (bits & 0x7fffff) | (exponent != 0 ? 0x800000 : 0);
    // Subnormal numbers have the scale of exponent 1.
    return {static_cast<int>(exponent != 0 ? exponent : 1), std::uint64_t{significand} * weight};
}

/// A point's part in its cluster's error, in fixed point. `scale` times the whole inertia must be below 2^62.
LLOYD_PORTABLE inline std::int64_t errorTerm(float squaredDistance, std::uint32_t weight, double scale) {
    return static_cast<std::int64_t>(double{squaredDistance} * weight * scale);
}

inline double totalOf(const InertiaBins& bins) {
    constexpr int significandBias = 127 + 23;
    double total = 0;
    for (int bin = 1; bin < inertiaBinCount; ++bin)
        total += std::ldexp(static_cast<double>(bins[bin]), bin - significandBias);
    return total;
}

} // namespace lloyd
