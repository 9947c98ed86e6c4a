#pragma once

#include "compute/core/portable.h"

#include <cmath>
#include <cstdint>

// While clusters merge, each has a *slot*: its index in the arrays of the search. A merged cluster takes the slot of
// one of its two parts, and the other slot stays empty until the slots are packed again.

namespace lloyd::agglomerative {

constexpr std::uint32_t noSlot = 0xffffffff;

/// A cluster that another could merge with.
struct Candidate {
    double cost = INFINITY;
    std::uint32_t slot = noSlot;
};

/// Whether `one` is a better partner than `other` for the cluster in slot `own`.
///
/// Equal costs are ordered by the clusters' `tags`, which are distinct and look random. Both clusters of a pair rank it
/// alike, and on a grid, where all costs are equal, a fixed share of the clusters then choose each other.
LLOYD_PORTABLE inline bool isBetter(const Candidate& one, const Candidate& other, std::uint32_t own,
                                    const std::uint64_t* tags) {
    if (one.cost != other.cost) return one.cost < other.cost;
    return one.slot != noSlot && (tags[one.slot] ^ tags[own]) < (tags[other.slot] ^ tags[own]);
}

/// Two clusters that become one.
struct MergingPair {
    std::uint32_t kept, gone; ///< Their slots. The cluster in `kept` is at least as heavy as the other.
    double share;             ///< The lighter cluster's share of `weight`.
    double weight;            ///< Of both together.
};

} // namespace lloyd::agglomerative
