#pragma once

#include "compute/analysis/profile.h"

namespace lloyd {

/// How a group's values in one column differ from those of all other groups.
struct Contrast {
    enum class Lean {
        High,
        Low,
        Middle,   ///< The group lies between the others.
        Extremes, ///< The group lies on both sides of the others.
        With,     ///< The group has `level` more often.
        Without,
    };

    /// The greatest difference between the group's share and the others' share of any range of bins, or any set of
    /// levels, less what chance alone would give. It is near 1 if the column alone tells the group from the rest.
    double strength = 0;
    Lean lean = Lean::High;
    std::size_t level = 0; ///< For a category.
};

/// The strength is Kuiper's statistic for numbers and the total variation distance for a category. Both are differences
/// between shares of rows, so columns of any kind and unit can be ranked together.
Contrast contrastOf(const ColumnProfile& column, std::size_t group);

} // namespace lloyd
