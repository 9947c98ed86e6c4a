#include "compute/analysis/contrast.h"

#include <algorithm>
#include <numbers>

namespace lloyd {
namespace {

using Lean = Contrast::Lean;

/// `scale` is the standard error of a difference between the two sides' shares, per unit of variance.
Contrast ofNumbers(std::span<const double> own, std::span<const double> rest, double scale) {
    double lead = 0, lower = 0, higher = 0;
    bool lowerFirst = false;
    for (std::size_t bin = 0; bin < own.size(); ++bin) {
        lead += own[bin] - rest[bin];
        if (lead > lower) lowerFirst = false;
        if (-lead > higher) lowerFirst = true;
        lower = std::max(lower, lead);
        higher = std::max(higher, -lead);
    }
    const bool twoSided = std::min(lower, higher) > 0.4 * std::max(lower, higher);
    return {lower + higher - scale, twoSided         ? (lowerFirst ? Lean::Extremes : Lean::Middle)
                                    : higher > lower ? Lean::High
                                                     : Lean::Low};
}

Contrast ofLevels(std::span<const double> own, std::span<const double> rest, double scale) {
    Contrast contrast;
    std::size_t commoner = 0, rarer = 0;
    for (std::size_t level = 0; level < own.size(); ++level) {
        const double lead = own[level] - rest[level], share = (own[level] + rest[level]) / 2;
        contrast.strength += std::abs(lead) / 2 - scale * std::sqrt(share * (1 - share) / (2 * std::numbers::pi));
        if (lead > own[commoner] - rest[commoner]) commoner = level;
        if (lead < own[rarer] - rest[rarer]) rarer = level;
    }
    const bool lacks = own[commoner] < 0.5 && rest[rarer] - own[rarer] > 1.5 * (own[commoner] - rest[commoner]);
    contrast.lean = lacks ? Lean::Without : Lean::With;
    contrast.level = lacks ? rarer : commoner;
    return contrast;
}

} // namespace

Contrast contrastOf(const ColumnProfile& column, std::size_t group) {
    const auto inside = static_cast<double>(column.groups[group].count);
    const double outside = static_cast<double>(column.whole().count) - inside;
    if (inside == 0 || outside == 0) return {};
    // The allowance for chance is bounded, so that a group of a few rows still has columns that describe it.
    const double scale = std::min(std::sqrt(1 / inside + 1 / outside), 0.3);
    Contrast contrast =
        (column.edges.empty() ? ofLevels : ofNumbers)(column.shares(group), column.sharesOfRest(group), scale);
    contrast.strength = std::max(contrast.strength, 0.0);
    return contrast;
}

} // namespace lloyd
