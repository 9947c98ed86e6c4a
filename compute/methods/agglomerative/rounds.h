#pragma once

#include "compute/methods/agglomerative/rules/partner_search.h"

namespace lloyd::agglomerative {

/// A merge, whose two clusters are each named by one of their rows.
struct Link {
    double cost; ///< Never less than that of the merges which made the two clusters.
    std::uint32_t round;
    std::uint32_t low, high;

    /// The order of the hierarchy, in which a merge comes after those that made its clusters.
    auto operator<=>(const Link&) const = default;
};

/// Merges the leaves into one cluster, and returns the merges in no particular order.
///
/// Under Ward's, complete and average linkage, a merged cluster is never nearer to a third than both its parts were. So
/// two clusters that are each other's best partner will merge sooner or later, whatever else happens, and a round
/// merges all such pairs at once. For the same reason a cluster keeps its partner until that merges with another.
Buffer<Link> mergeInRounds(const Leaves& leaves, PartnerSearch& search, Pacer& pacer);

} // namespace lloyd::agglomerative
