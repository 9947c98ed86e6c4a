#pragma once

#include "app/tables/grouping.h"

namespace lloyd {

/// How a column colours the points where the clusters are not compared with it: along a ramp for numbers and dates, and
/// otherwise by its groups.
struct Shading {
    static constexpr int rampLevels = Grouping::mostGroups - 1;
    /// The label of the rows that are grey: those with a gap on a ramp, and those in none of the commonest groups.
    static constexpr int restLabel = rampLevels;

    /// On a ramp, there are no names, and a row's label is its level.
    std::shared_ptr<const Grouping> groups;
    QString rest = {}; ///< What the legend calls the grey rows. Empty if there are none.

    /// The values at equal steps along the ramp, ascending, in the user's units. Empty if there is no ramp. Two stops
    /// make a linear scale. Skewed values have more, at their quantiles, so that the colours still tell most apart.
    std::vector<double> stops = {};
    bool dates = false; ///< Whether the values are seconds since 1970.

    bool byRank() const { return stops.size() > 2; }

    /// Where a value lies on the ramp, from 0 to 1.
    double positionOf(double value) const;
};

/// Exactly one of the two is set.
struct ColumnColoring {
    std::shared_ptr<const Grouping> grouping = {}; ///< For a column of classes that is not clustered.
    std::shared_ptr<const Shading> shading = {};
};

/// Reads any column of `table`, and decides how it colours the clustered rows.
ColumnColoring coloringOf(const Table& table, std::size_t column, Pacer& pacer);

} // namespace lloyd
