#pragma once

#include "compute/methods/dbscan/rules/core_sets.h"

// A breadth-first search over the core rows, from one seed in each cluster. A row's wave is its number of hops from the
// seed, so it does not depend on which thread reaches the row first.

namespace lloyd::dbscan {

/// Adds rows of a leaf to the front that wave `job.wave` makes.
LLOYD_TEAM void addToFront(const ScanJob& job, std::uint32_t leaf, std::uint32_t lanes) {
    if (lanes != 0 && atomic::setBits(job.nextFront.lanes + leaf, lanes) == 0)
        job.nextFront.leaves[atomic::add(job.counters + job.wave, 1U)] = leaf;
}

template <typename Team>
struct SeedWaves {
    static LLOYD_TEAM void run(const ScanJob& job, std::uint32_t leaf) {
        const std::uint32_t* rows = job.tree.rows + std::size_t{leaf} * leafRows;
        const std::uint32_t filled = filledLanes(job.tree, leaf);
        const std::uint32_t waiting =
            Team::ballot(filled, [&](int lane) { return job.marks[rows[lane]] == WaveMark::Core; });
        const std::uint32_t seeds =
            Team::ballot(filled, [&](int lane) { return job.marks[rows[lane]] == WaveMark::Seed; });
        Team::each(filled, [&](int lane) { job.waves[rows[lane]] = seeds >> lane & 1 ? 0 : ScanJob::lastWave; });
        Team::each(1, [&](int) {
            job.cores[leaf] = waiting;
            if (waiting == 0) job.summaries[job.tree.firstLeaf + leaf] = ScanJob::vacant;
            job.front.lanes[leaf] = job.nextFront.lanes[leaf] = 0;
            addToFront(job, leaf, seeds);
        });
    }
};

/// It is driven like the passes of searching_passes.h.
template <typename Team>
struct SpreadWave : LeafWalk<Team> {
    LLOYD_TEAM void begin(const ScanJob& job, std::uint32_t item) {
        const std::uint32_t leaf = job.front.leaves[item];
        this->start(job, leaf, Team::once([&] { return atomic::clearBits(job.front.lanes + leaf, allLanes); }));
    }

    LLOYD_TEAM void step(const ScanJob& job) {
        const KdTree& tree = job.tree;
        const std::uint32_t node = this->path.node, lanes = Team::near(tree, *this, node);
        if (lanes == 0 || Team::once([&] { return summaryOf(job, node); }) == ScanJob::vacant) return this->skip();
        if (node < tree.firstLeaf) return this->path.descend(false, true);

        const std::uint32_t other = node - tree.firstLeaf;
        LanesOf<Team, std::uint32_t> hits;
        Team::neighbors(tree, *this, other, lanes, hits);
        const std::uint32_t reached = Team::reduce(
            lanes, 0, [](std::uint32_t a, std::uint32_t b) { return a | b; }, [&](int lane) { return hits[lane]; });
        const std::uint32_t taken = Team::once([&] {
            if ((readShared(job.cores + other) & reached) == 0) return 0U;
            const std::uint32_t waiting = atomic::clearBits(job.cores + other, reached);
            if ((waiting & ~reached) == 0) writeShared(job.summaries + node, ScanJob::vacant);
            addToFront(job, other, waiting & reached);
            return waiting & reached;
        });
        Team::each(taken, [&](int lane) { job.waves[tree.rows[other * leafRows + lane]] = job.wave; });
        this->skip();
    }

    LLOYD_TEAM void end(const ScanJob&) {}
};

} // namespace lloyd::dbscan
