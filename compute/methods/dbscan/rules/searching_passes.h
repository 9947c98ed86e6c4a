#pragma once

#include "compute/methods/dbscan/rules/core_sets.h"

// The passes in which each leaf walks the tree. A backend calls `begin`, then `step` while any lane is active, and then
// `end`. A step visits one node, and the object may be put aside between two steps.

namespace lloyd::dbscan {

/// Counts each row's neighbours, but only until they make it a core row.
template <typename Team>
struct FindCores : LeafWalk<Team> {
    LanesOf<Team, std::uint64_t> weights;
    LanesOf<Team, std::uint32_t> ownHits; ///< Each lane's neighbours in its own leaf.
    std::uint32_t cores;

    LLOYD_TEAM void begin(const ScanJob& job, std::uint32_t leaf) {
        this->start(job, leaf, filledLanes(job.tree, leaf));
        cores = 0;
        Team::each(allLanes, [&](int lane) { weights[lane] = ownHits[lane] = 0; });
        Team::neighbors(job.tree, *this, leaf, this->active, ownHits);
        add(job, this->active, [&](int lane) { return weightOf(job.tree, leaf, ownHits[lane]); });
    }

    LLOYD_TEAM void step(const ScanJob& job) {
        const KdTree& tree = job.tree;
        const std::uint32_t node = this->path.node, lanes = Team::near(tree, *this, node);
        if (lanes == 0) return this->skip();
        if (node >= tree.firstLeaf) {
            LanesOf<Team, std::uint32_t> hits;
            Team::neighbors(tree, *this, node - tree.firstLeaf, lanes, hits);
            return add(job, lanes, [&](int lane) { return weightOf(tree, node - tree.firstLeaf, hits[lane]); });
        }
        // Counting a whole node at once pays only if a core row may need many leaves of neighbours.
        const bool needsMany = tree.weights || job.rule.weight > 4 * leafRows;
        if (needsMany && Team::around(tree, *this, node) == lanes)
            return add(job, lanes, [&](int) { return tree.totalWeights[node]; });
        this->path.descend(false, true);
    }

    LLOYD_TEAM void end(const ScanJob& job) {
        const std::uint32_t others = filledLanes(job.tree, this->ownLeaf) & ~cores;
        Team::each(others, [&](int lane) { job.parents[this->place(lane)] = noRow; });
        const std::uint32_t outliers =
            Team::ballot(others, [&](int lane) { return job.tree.weights || weights[lane] > 1; });

        std::uint32_t summary = ScanJob::vacant;
        for (std::uint32_t left = cores; left != 0;) {
            const std::uint32_t root = this->place(firstLane(left));
            std::uint32_t group = 0;
            for (std::uint32_t added = Team::valueOf(ownHits, firstLane(left)) & left; added != 0;) {
                group |= added;
                added = Team::ballot(left & ~group, [&](int lane) { return (ownHits[lane] & group) != 0; });
            }
            Team::each(group, [&](int lane) { job.parents[this->place(lane)] = root; });
            summary = group == cores ? root : ScanJob::mixed;
            left &= ~group;
        }
        Team::each(1, [&](int) {
            job.cores[this->ownLeaf] = cores;
            job.outliers[this->ownLeaf] = outliers;
            job.summaries[job.tree.firstLeaf + this->ownLeaf] = summary;
        });
    }

private:
    static LLOYD_TEAM std::uint32_t weightOf(const KdTree& tree, std::uint32_t leaf, std::uint32_t lanes) {
        if (!tree.weights) return countLanes(lanes);
        std::uint32_t sum = 0;
        for (; lanes != 0; lanes &= lanes - 1) sum += tree.weights[leaf * leafRows + firstLane(lanes)];
        return sum;
    }

    /// Adds what the lanes have found in the current node, and moves past that.
    template <typename Found>
    LLOYD_TEAM void add(const ScanJob& job, std::uint32_t lanes, Found found) {
        cores |= Team::ballot(lanes, [&](int lane) { return (weights[lane] += found(lane)) >= job.rule.weight; });
        this->active &= ~cores;
        this->skip();
    }
};

/// Joins the sets of core rows that are neighbours. A leaf looks only at the leaves before it, so each pair is met
/// once, and leaves out the nodes that are in its own set already.
template <typename Team>
struct LinkCores : LeafWalk<Team> {
    using Words = LanesOf<Team, std::uint32_t>;

    Words roots; ///< They may be out of date.

    LLOYD_TEAM void begin(const ScanJob& job, std::uint32_t leaf) {
        this->start(job, leaf, job.cores[leaf]);
        this->path.pending = leaf; // Its bits say which ancestors have a sibling on their left.
        findRoots(job, leaf, roots);
        this->skip();
    }

    LLOYD_TEAM void step(const ScanJob& job) {
        const std::uint32_t node = this->path.node;
        std::uint32_t lanes = Team::near(job.tree, *this, node);
        if (lanes == 0) return this->skip();
        const std::uint32_t theirs = Team::once([&] {
            const std::uint32_t summary = summaryOf(job, node);
            return summary < ScanJob::vacant ? rootOf(job, summary) : summary;
        });
        if (theirs < ScanJob::vacant) lanes &= ~Team::equalTo(roots, theirs);
        if (theirs == ScanJob::vacant || lanes == 0) return this->skip();
        if (node < job.tree.firstLeaf) return this->path.descend(true, true);
        link(job, node - job.tree.firstLeaf, lanes);
        this->skip();
    }

    LLOYD_TEAM void end(const ScanJob& job) { findRoots(job, this->ownLeaf, roots); }

private:
    /// Gives each core row of a leaf its root; the other lanes mean nothing. Returns the root if they all have the
    /// same, and otherwise `mixed`.
    static LLOYD_TEAM std::uint32_t findRoots(const ScanJob& job, std::uint32_t leaf, Words& found) {
        const std::uint32_t cores = job.cores[leaf];
        std::uint32_t* summary = job.summaries + job.tree.firstLeaf + leaf;
        const std::uint32_t known = Team::once([&] {
            const std::uint32_t place = readShared(summary);
            return place < ScanJob::vacant ? rootOf(job, place) : place;
        });
        Team::each(allLanes, [&](int lane) { found[lane] = known; });
        if (known == ScanJob::mixed)
            Team::each(cores, [&](int lane) { found[lane] = rootOf(job, leaf * leafRows + lane); });
        if (known != ScanJob::mixed) return known;
        const std::uint32_t first = Team::valueOf(found, firstLane(cores));
        if (Team::equalTo(found, first) != cores) return ScanJob::mixed;
        Team::each(1, [&](int) { writeShared(summary, first); });
        return first;
    }

    LLOYD_TEAM void link(const ScanJob& job, std::uint32_t other, std::uint32_t lanes) {
        Words theirs, hits;
        findRoots(job, this->ownLeaf, roots);
        if (const std::uint32_t root = findRoots(job, other, theirs); root != ScanJob::mixed)
            lanes &= ~Team::equalTo(roots, root);
        if (lanes == 0) return;
        Team::neighbors(job.tree, *this, other, lanes, hits);

        // Each round joins one of this leaf's sets with one of the other's, and drops the hits between those two.
        std::uint32_t unlinked = job.cores[other], joinedLanes = lanes;
        while ((lanes = Team::ballot(lanes, [&](int lane) {
                    if (joinedLanes >> lane & 1) hits[lane] &= unlinked;
                    return hits[lane] != 0;
                })) != 0) {
            const std::uint32_t own = Team::valueOf(roots, firstLane(lanes));
            const std::uint32_t their = Team::valueOf(theirs, firstLane(Team::valueOf(hits, firstLane(lanes))));
            const std::uint32_t root = own == their ? own : Team::once([&] { return unite(job, own, their); });
            const auto rename = [&](Words& words) {
                Team::each(allLanes, [&](int lane) {
                    words[lane] = words[lane] == own || words[lane] == their ? root : words[lane];
                });
                return Team::equalTo(words, root);
            };
            joinedLanes = rename(roots);
            unlinked = ~rename(theirs);
        }
    }
};

/// Finds the nearest core row of each other row, and the lowest row among equals.
template <typename Team>
struct JoinBorders : LeafWalk<Team> {
    LanesOf<Team, std::uint32_t> nearest;

    LLOYD_TEAM void begin(const ScanJob& job, std::uint32_t leaf) {
        this->start(job, leaf, job.outliers[leaf]);
        Team::each(allLanes, [&](int lane) { nearest[lane] = noRow; });
    }

    LLOYD_TEAM void step(const ScanJob& job) {
        const KdTree& tree = job.tree;
        const std::uint32_t node = this->path.node, lanes = Team::near(tree, *this, node);
        if (lanes == 0 || Team::once([&] { return summaryOf(job, node); }) == ScanJob::vacant) return this->skip();
        if (node < tree.firstLeaf) return this->path.descend(false, true);

        const std::uint32_t other = node - tree.firstLeaf, cores = job.cores[other];
        LanesOf<Team, std::uint32_t> hits;
        Team::neighbors(tree, *this, other, lanes, hits);
        Team::each(lanes, [&](int lane) {
            for (std::uint32_t left = hits[lane] & cores; left != 0; left &= left - 1) {
                const std::uint32_t core = other * leafRows + firstLane(left);
                const float distance = tree.squaredDistance(this->place(lane), core);
                if (distance > this->reach[lane]) continue;
                if (distance == this->reach[lane] && nearest[lane] != noRow &&
                    tree.rows[nearest[lane]] < tree.rows[core])
                    continue;
                this->reach[lane] = distance;
                nearest[lane] = core;
            }
        });
        this->skip();
    }

    LLOYD_TEAM void end(const ScanJob& job) {
        Team::each(job.outliers[this->ownLeaf], [&](int lane) { job.parents[this->place(lane)] = nearest[lane]; });
    }
};

} // namespace lloyd::dbscan
