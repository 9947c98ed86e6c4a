#include "compute/data/weights.h"

#include "compute/core/text.h"
#include "compute/data/points_view.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

// These limits let a float32 hold any weight exactly, and an inertia bin the total weight times a 24-bit significand.
constexpr int weightBits = 24;
constexpr int totalWeightBits = 39;

/// The power of two that makes the weights whole numbers, or as nearly as the limits allow.
int weightExponent(std::span<const double> weights) {
    double largest = 0;
    double total = 0;
    bool whole = true;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        const double weight = weights[row];
        if (!(weight >= 0) || std::isinf(weight))
            throw Error("The weight of row " + grouped(row + 1) + " is negative or not a finite number.");
        largest = std::max(largest, weight);
        total += weight;
        whole = whole && weight == std::floor(weight);
    }
    if (total == 0) throw Error("Every weight is 0, so there is nothing to cluster.");
    if (std::isinf(total)) throw Error("The weights are too large to add up. Divide them by a common factor.");
    if (whole && largest <= 1 << weightBits && std::ilogb(total) < totalWeightBits) return 0;
    return std::min(weightBits - 1 - std::ilogb(largest), totalWeightBits - 1 - std::ilogb(total));
}

} // namespace

Buffer<std::uint32_t> integerWeights(std::span<const double> weights, PointsInfo& info,
                                     std::vector<std::string>& notes) {
    info.weighted = !weights.empty();
    info.totalWeight = info.weighted ? 0 : info.rows;
    if (!info.weighted) return {};
    if (weights.size() != info.rows)
        throw Error("There are " + counted(weights.size(), "weight") + " for " + counted(info.rows, "row") + ".");

    const int exponent = weightExponent(weights);
    info.weightUnit = std::ldexp(1.0, -exponent);
    Buffer<std::uint32_t> integers(paddedRows(info.rows));
    std::size_t distorted = 0;
    for (std::size_t row = 0; row < info.rows; ++row) {
        const double scaled = std::ldexp(weights[row], exponent);
        integers[row] = weights[row] > 0 ? std::max(static_cast<std::uint32_t>(std::rint(scaled)), 1U) : 0;
        info.totalWeight += integers[row];
        distorted += std::abs(integers[row] - scaled) > 0.01 * scaled;
    }
    if (distorted > 0)
        notes.push_back("The weights span too many orders of magnitude: rounding changed " + grouped(distorted) +
                        " of the smallest by more than 1%.");
    std::fill(integers.begin() + info.rows, integers.end(), 0);
    return integers;
}

} // namespace lloyd
