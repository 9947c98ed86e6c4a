#pragma once

#include "compute/core/float_bits.h"

#include <cmath>

// Powers and random numbers that have the same bits on both backends. They have no branch, so loops over them
// vectorise.

namespace lloyd::maps {

LLOYD_PORTABLE inline float floatWithBits(std::uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/// The logarithm to base 2 of a positive normal number, to within 0.0002.
LLOYD_PORTABLE inline float binaryLog(float value) {
    const std::uint32_t bits = floatBits(value);
    const float m = floatWithBits((bits & 0x7fffff) | 0x3f800000) - 1;
    const float slope = fmaf(fmaf(fmaf(-0.0800109F, m, 0.3154676F), m, -0.6729342F), m, 1.4373022F);
    return fmaf(slope, m, static_cast<float>(static_cast<int>(bits >> 23) - 127));
}

/// 2 to a power from -120 to 120, to within 0.02%. It is exact for 0.
LLOYD_PORTABLE inline float binaryPower(float exponent) {
    constexpr float rounder = 0x1.8p23F; // Adding this leaves the nearest whole number in the lowest bits.
    const float shifted = exponent + rounder, rest = exponent - (shifted - rounder);
    const float factor = fmaf(fmaf(fmaf(0.0550089F, rest, 0.2422110F), rest, 0.6932829F), rest, 1);
    return floatWithBits(floatBits(factor) + (floatBits(shifted) << 23));
}

/// Scrambles 32 bits, one to one: the finalizer of Appleby's MurmurHash3.
LLOYD_PORTABLE inline std::uint32_t scrambled(std::uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6b;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35;
    return bits ^ bits >> 16;
}

} // namespace lloyd::maps
