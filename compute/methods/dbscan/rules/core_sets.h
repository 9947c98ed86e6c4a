#pragma once

#include "compute/methods/dbscan/rules/team.h"

// The sets of core rows that are known to be connected, as a union-find forest that all threads change at once. A
// parent is always a lower place than its child, and is only ever replaced by an ancestor. A stale read therefore costs
// work, and never changes the sets that come out.

namespace lloyd::dbscan {

/// Halves the path as it goes.
LLOYD_TEAM std::uint32_t rootOf(const ScanJob& job, std::uint32_t place) {
    for (std::uint32_t parent = 0; (parent = readShared(job.parents + place)) != place;) {
        const std::uint32_t grandparent = readShared(job.parents + parent);
        if (grandparent == parent) return parent;
        writeShared(job.parents + place, grandparent);
        place = grandparent;
    }
    return place;
}

/// Joins the sets of two places, and returns the root of the union.
LLOYD_TEAM std::uint32_t unite(const ScanJob& job, std::uint32_t one, std::uint32_t other) {
    for (;;) {
        one = rootOf(job, one);
        other = rootOf(job, other);
        const std::uint32_t low = lesser(one, other), high = greater(one, other);
        if (low == high || atomic::replace(job.parents + high, high, low) == high) return low;
    }
}

/// Returns a node's summary. A mixed one is improved from those of its children, so that summaries move up the tree as
/// the walks come by, and no pass is needed for them.
LLOYD_TEAM std::uint32_t summaryOf(const ScanJob& job, std::uint32_t node) {
    const std::uint32_t known = readShared(job.summaries + node);
    if (known != ScanJob::mixed || node >= job.tree.firstLeaf) return known;
    const std::uint32_t* children = job.summaries + 2 * std::size_t{node};
    const std::uint32_t left = readShared(children), right = readShared(children + 1);
    if (left == ScanJob::mixed || right == ScanJob::mixed) return known;
    if (left != ScanJob::vacant && right != ScanJob::vacant && rootOf(job, left) != rootOf(job, right)) return known;
    writeShared(job.summaries + node, lesser(left, right));
    return lesser(left, right);
}

template <typename Team>
struct ResetNodes {
    static LLOYD_TEAM void run(const ScanJob& job, std::uint32_t item) {
        Team::each(allLanes, [&](int lane) {
            const std::uint32_t node = item * leafRows + lane;
            if (node > 0 && node < 2 * job.tree.firstLeaf)
                job.summaries[node] = job.tree.lowestRows[node] == noRow ? ScanJob::vacant : ScanJob::mixed;
        });
    }
};

} // namespace lloyd::dbscan
