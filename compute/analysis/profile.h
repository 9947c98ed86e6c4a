#pragma once

#include "compute/core/pacer.h"

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace lloyd {

/// The values that a group of rows has in one column. Gaps are left out, and with no values every figure is NaN.
struct ColumnSummary {
    std::size_t count = 0;
    double mean = NAN;
    double deviation = NAN; ///< The population standard deviation, which divides by the number of values.
    double min = NAN, max = NAN, median = NAN, sum = NAN;
};

/// One column in each group of rows. The entry after the last group's is that of all the groups together.
struct ColumnProfile {
    std::vector<ColumnSummary> groups;
    /// The bounds of the histogram's bins, which are even or logarithmic. The first and the last bin also hold whatever
    /// lies beyond them. Empty for a category, which has a bin for each level.
    std::vector<double> edges = {};
    bool logarithmic = false;
    std::size_t bins = 1;
    std::vector<std::uint32_t> counts = {}; ///< The histograms, one after another.

    const ColumnSummary& whole() const { return groups.back(); }
    std::span<const std::uint32_t> histogram(std::size_t group) const { return {&counts[group * bins], bins}; }

    /// The share of a group's values in each bin, and the same for the values of all other groups.
    std::vector<double> shares(std::size_t group) const;
    std::vector<double> sharesOfRest(std::size_t group) const;
};

struct ProfiledColumn {
    std::span<const double> values; ///< One for each row, with NaN for a gap.
    std::size_t levels = 0;         ///< Above 0 for a category, whose values are the indices of its levels.
};

/// Summarizes columns exactly, in their own units. `groupOfRow` has a group below `groups` for each row, or -1 for a
/// row that plays no part. The result does not depend on the number of threads.
std::vector<ColumnProfile> profilesOf(std::span<const ProfiledColumn> columns, std::span<const std::int32_t> groupOfRow,
                                      std::size_t groups, Pacer& pacer);

} // namespace lloyd
