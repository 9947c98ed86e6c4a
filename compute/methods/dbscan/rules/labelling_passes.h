#pragma once

#include "compute/methods/dbscan/rules/core_sets.h"

// The passes that turn the finished sets into clusters and labels.

namespace lloyd::dbscan {

/// Counts the clusters, and gives each a slot if there are not too many.
template <typename Team>
struct NumberRoots {
    static LLOYD_TEAM void run(const ScanJob& job, std::uint32_t leaf) {
        Team::each(job.cores[leaf], [&](int lane) {
            const std::uint32_t place = leaf * leafRows + lane;
            if (job.parents[place] != place) return;
            const std::uint32_t slot = atomic::add(job.counters, 1U);
            job.slots[place] = slot;
            if (slot < ScanJob::mostClusters) job.tallies[slot] = {0, 0, noRow};
        });
    }
};

template <typename Team>
struct TallyClusters {
    static LLOYD_TEAM void run(const ScanJob& job, std::uint32_t leaf) {
        const KdTree& tree = job.tree;
        const std::uint32_t first = leaf * leafRows, cores = job.cores[leaf];
        LanesOf<Team, std::uint32_t> slots{};
        std::uint32_t left = Team::ballot(filledLanes(tree, leaf), [&](int lane) {
            const std::uint32_t parent = readShared(job.parents + first + lane);
            slots[lane] = parent == noRow ? noRow : job.slots[rootOf(job, parent)];
            if (parent != first + lane) job.slots[first + lane] = slots[lane];
            return parent != noRow;
        });
        while (left != 0) {
            const std::uint32_t slot = Team::valueOf(slots, firstLane(left));
            const std::uint32_t members = left & Team::equalTo(slots, slot);
            const std::uint64_t weight = weightOf(tree, first, members);
            const std::uint64_t coreWeight = weightOf(tree, first, members & cores);
            const std::uint32_t firstRow = Team::reduce(
                members, noRow, [](std::uint32_t a, std::uint32_t b) { return lesser(a, b); },
                [&](int lane) { return tree.rows[first + lane]; });
            Team::each(1, [&](int) {
                atomic::add(&job.tallies[slot].weight, weight);
                atomic::add(&job.tallies[slot].coreWeight, coreWeight);
                lowerShared(&job.tallies[slot].firstRow, firstRow);
            });
            left &= ~members;
        }
    }

private:
    static LLOYD_TEAM std::uint32_t weightOf(const KdTree& tree, std::uint32_t first, std::uint32_t lanes) {
        if (!tree.weights) return countLanes(lanes);
        return Team::reduce(
            lanes, 0, [](std::uint32_t a, std::uint32_t b) { return a + b; },
            [&](int lane) { return tree.weights[first + lane]; });
    }
};

template <typename Team>
struct LabelRows {
    static LLOYD_TEAM void run(const ScanJob& job, std::uint32_t leaf) {
        const std::uint32_t cores = job.cores[leaf];
        Team::each(filledLanes(job.tree, leaf), [&](int lane) {
            const std::uint32_t slot = job.slots[leaf * leafRows + lane], row = job.tree.rows[leaf * leafRows + lane];
            job.labels.set(row, slot == noRow ? job.noiseLabel : job.labelOfSlot[slot]);
            job.isCore[row] = cores >> lane & 1;
        });
    }
};

} // namespace lloyd::dbscan
