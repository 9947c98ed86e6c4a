#pragma once

#include "compute/core/float_bits.h"
#include "compute/methods/gmm/rules/pass.h"

#include <cmath>
#include <numbers>

// How a row's log densities become its shares. The C library's exp and log differ between host and device, so these are
// our own. ../cpu/tile_loops.cpp repeats them for vectors, operation by operation.

namespace lloyd::gmm {

/// A share whose logarithm is not above this counts as 0. Even a double loses it beside 1.
constexpr float leastLogShare = -36;

/// Half a squared Mahalanobis distance is cut off here, so that a log density is always finite.
constexpr float greatestExponent = 1e37F;

constexpr float ln2 = std::numbers::ln2_v<float>, log2e = std::numbers::log2e_v<float>;
constexpr float rootOfHalf = std::numbers::sqrt2_v<float> / 2;

/// Adding this rounds a small float to a whole number, which is then in the sum's lowest bits.
constexpr float rounder = 0x1.8p23F;

LLOYD_PORTABLE inline float floatOfBits(std::uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/// e to the power of `x`, which must not be positive, from Taylor's series after taking out a power of two.
LLOYD_PORTABLE inline float shareOf(float x) {
    const float shifted = fmaf(x, log2e, rounder);
    const float rest = fmaf(shifted - rounder, -ln2, x);
    float sum = 1 / 720.F;
    sum = fmaf(sum, rest, 1 / 120.F);
    sum = fmaf(sum, rest, 1 / 24.F);
    sum = fmaf(sum, rest, 1 / 6.F);
    sum = fmaf(sum, rest, 1 / 2.F);
    sum = fmaf(sum, rest, 1);
    sum = fmaf(sum, rest, 1);
    return x > leastLogShare ? floatOfBits(floatBits(sum) + (floatBits(shifted) << 23)) : 0;
}

/// The logarithm of `x`, which must be at least 1, from the series for 2 artanh((m - 1) / (m + 1)).
LLOYD_PORTABLE inline float logOf(float x) {
    const std::uint32_t power = (floatBits(x) - floatBits(rootOfHalf)) >> 23;
    const float m = floatOfBits(floatBits(x) - (power << 23));
    const float ratio = (m - 1) / (m + 1), square = ratio * ratio;
    float sum = 2 / 7.F;
    sum = fmaf(sum, square, 2 / 5.F);
    sum = fmaf(sum, square, 2 / 3.F);
    sum = fmaf(sum, square, 2);
    return fmaf(static_cast<float>(power), ln2, sum * ratio);
}

/// A running log-sum-exp of one row's log densities, which also keeps the two greatest.
struct Ranking {
    float top = 0, next = -INFINITY;
    float sum = 1; ///< The sum of the densities, divided by the greatest.
    int best = 0, runnerUp = 0;

    /// `top` must have been set to the log density of component 0.
    LLOYD_PORTABLE void add(int component, float logDensity) {
        const bool leads = logDensity > top;
        const float lower = leads ? top : logDensity;
        top = leads ? logDensity : top;
        const float ratio = shareOf(lower - top);
        sum = leads ? fmaf(sum, ratio, 1) : sum + ratio;
        if (lower > next) {
            next = lower;
            runnerUp = leads ? best : component;
        }
        if (leads) best = component;
    }

    /// The row's place in a palette that has `levels` steps from each of k colours to half-way to each other.
    LLOYD_PORTABLE int blendOf(int k, int levels) const {
        const float ratio = shareOf(next - top);
        const auto level = static_cast<int>(fmaf(ratio / (1 + ratio), static_cast<float>(2 * levels - 2), 0.5F));
        return (best * k + runnerUp) * levels + level;
    }

    /// Writes the row's label and probability where they are wanted. Returns whether that changed its label.
    LLOYD_PORTABLE bool writeTo(const RowOutputs& outputs, std::size_t row, int k) const {
        if (outputs.probabilities) outputs.probabilities[row] = 1 / sum;
        if (!outputs.labels.bytes) return false;
        const bool moved = !outputs.countsMoves || outputs.labels[row] != best;
        outputs.labels.set(row, outputs.blendLevels > 0 ? blendOf(k, outputs.blendLevels) : best);
        return moved;
    }
};

} // namespace lloyd::gmm
