#pragma once

#include "compute/backend/backend.h"

namespace lloyd {
class NeighborSearch;
}

namespace lloyd::dbscan {

/// The k-distance curve. A row's k-distance is the least eps that makes it a core row.
struct KDistances {
    static constexpr int intervals = 1000;

    std::uint64_t weight = 0; ///< The k, in the engine's integer weights.

    /// In the user's units, to three digits. Entry i is the distance that i / `intervals` of the rows do not exceed.
    /// Empty if all the rows together weigh less than `weight`.
    std::vector<double> quantiles = {};

    double at(double share) const { return quantiles[std::lround(share * intervals)]; }
};

/// `search` must be of all the `points`.
KDistances measureKDistances(NeighborSearch& search, const Points& points, std::uint64_t weight, Pacer& pacer);

} // namespace lloyd::dbscan
