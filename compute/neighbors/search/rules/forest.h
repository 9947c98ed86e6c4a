#pragma once

#include "compute/neighbors/search/rules/kd_tree.h"
#include "compute/neighbors/search/rules/shared_words.h"

// Borůvka's algorithm. In each round every component finds its least edge to another, and all those edges are added.
// The threads' timing decides how much is searched, but never which edge is least, since no two edges are equal.

namespace lloyd {

/// The components so far, over the places of a `KdTree`. A component is named by one of its places, its root.
struct Forest {
    /// A place's least edge to another component.
    struct Link {
        float length;        ///< If the edge is not known, no such edge is shorter than this.
        std::uint32_t place; ///< At its other end, or `noRow` if the edge is not known.
    };

    struct alignas(8) Node {
        std::uint32_t component; ///< The component that holds all the node's places, or else `noRow`.
        float leastCore;
    };

    // These have an entry for each place.
    float* cores = nullptr;
    std::uint32_t* components = nullptr;
    Link* links = nullptr;

    // These too, but only the entries of roots are used.
    std::uint64_t* leastEdges = nullptr; ///< The `keyOf` the least edge so far.
    std::uint64_t* winners = nullptr;    ///< The least edge's higher row, and below that the place that it leaves from.
    std::uint32_t* parents = nullptr;
    TreeEdge* edges = nullptr; ///< The edge by which the root's component was joined to another.

    Node* nodes = nullptr;

    LLOYD_PORTABLE static std::uint64_t keyOf(float length, std::uint32_t lowRow) {
        return std::uint64_t{floatBits(length)} << 32 | lowRow;
    }

    /// The length beyond which an edge from `place` is of no use in this round.
    LLOYD_PORTABLE float limitOf(std::uint32_t place) const {
        return floatOfBits(static_cast<std::uint32_t>(readShared(leastEdges + components[place]) >> 32));
    }

    /// Whether the place's link has to be searched for in this round.
    LLOYD_PORTABLE bool seeks(std::uint32_t place) const {
        return links[place].place == noRow && links[place].length <= limitOf(place);
    }

    LLOYD_PORTABLE TreeEdge edgeOf(const KdTree& tree, std::uint32_t place) const {
        const std::uint32_t from = tree.rows[place], to = tree.rows[links[place].place];
        return {links[place].length, lesser(from, to), greater(from, to)};
    }

    /// Offers the place's link, which must be known, to its component.
    LLOYD_PORTABLE void offer(const KdTree& tree, std::uint32_t place) const {
        const TreeEdge edge = edgeOf(tree, place);
        lowerShared(leastEdges + components[place], keyOf(edge.squaredLength, edge.low));
    }

    /// Records a search's result: a link, or that there is none up to its length.
    LLOYD_PORTABLE void settle(const KdTree& tree, std::uint32_t place, Link link) const {
        if (link.place == noRow) link.length = floatOfBits(floatBits(link.length) + 1);
        links[place] = link;
        if (link.place != noRow) offer(tree, place);
    }
};

/// A step of a round, other than the search. Its items are independent of each other, and are places unless it says so.
struct ForestStep {
    enum Kind {
        Start,     ///< Makes each place a component, up to the end of the last leaf.
        Summarize, ///< An item is a node, whose children must be done.
        Bound,     ///< Gives each component a first edge or limit. The search comes after this.
        Claim,     ///< Picks the least of the edges that are equal in length and in their lower row.
        Join,
        Relabel,
    };

    Kind kind;
    KdTree tree;
    Forest forest;
    const float* rowCores; ///< Each row's core distance, or null.

    LLOYD_PORTABLE void operator()(std::size_t item) const {
        const auto index = static_cast<std::uint32_t>(item);
        switch (kind) {
        case Start: return start(index);
        case Summarize: return summarize(index);
        case Bound: return bound(index);
        case Claim: return claim(index);
        case Join: return join(index);
        case Relabel: return relabel(index);
        }
    }

private:
    static constexpr std::uint64_t unset = ~std::uint64_t{0};

    LLOYD_PORTABLE void start(std::uint32_t place) const {
        const float core = rowCores && place < tree.size ? rowCores[tree.rows[place]] : 0;
        forest.cores[place] = core;
        forest.components[place] = forest.parents[place] = place;
        forest.links[place] = {core, noRow};
        forest.leastEdges[place] = forest.winners[place] = unset;
        forest.edges[place] = {INFINITY, noRow, noRow};
    }

    LLOYD_PORTABLE void summarize(std::uint32_t node) const {
        Forest::Node summary{noRow, INFINITY};
        if (tree.lowestRows[node] != noRow && node < tree.firstLeaf) {
            const Forest::Node left = forest.nodes[2 * node], right = forest.nodes[2 * node + 1];
            const bool whole = left.component == right.component || tree.lowestRows[2 * node + 1] == noRow;
            summary = {whole ? left.component : noRow, lesser(left.leastCore, right.leastCore)};
        } else if (tree.lowestRows[node] != noRow) {
            const std::uint32_t begin = (node - tree.firstLeaf) * KdTree::leafRows;
            const std::uint32_t end = lesser(tree.size, begin + KdTree::leafRows);
            std::uint32_t differences = 0;
            for (std::uint32_t place = begin; place < end; ++place) {
                differences |= forest.components[place] ^ forest.components[begin];
                summary.leastCore = lesser(summary.leastCore, forest.cores[place]);
            }
            if (differences == 0) summary.component = forest.components[begin];
        }
        forest.nodes[node] = summary;
    }

    /// A link that still leaves its component is still the least, since components only grow. And two consecutive
    /// places are usually close, so where their components differ, their distance is a good limit for both.
    LLOYD_PORTABLE void bound(std::uint32_t place) const {
        const std::uint32_t component = forest.components[place], other = forest.links[place].place;
        if (other != noRow && forest.components[other] == component)
            forest.links[place].place = noRow;
        else if (other != noRow)
            forest.offer(tree, place);

        const std::uint32_t next = place + 1;
        if (next == tree.size || forest.components[next] == component) return;
        const float length =
            greater(tree.squaredDistance(place, next), greater(forest.cores[place], forest.cores[next]));
        lowerShared(forest.leastEdges + component, Forest::keyOf(length, noRow));
        lowerShared(forest.leastEdges + forest.components[next], Forest::keyOf(length, noRow));
    }

    LLOYD_PORTABLE void claim(std::uint32_t place) const {
        if (forest.links[place].place == noRow) return;
        const TreeEdge edge = forest.edgeOf(tree, place);
        const std::uint32_t component = forest.components[place];
        if (Forest::keyOf(edge.squaredLength, edge.low) == forest.leastEdges[component])
            lowerShared(forest.winners + component, std::uint64_t{edge.high} << 32 | place);
    }

    LLOYD_PORTABLE std::uint32_t targetOf(std::uint32_t root) const {
        return forest.components[forest.links[static_cast<std::uint32_t>(forest.winners[root])].place];
    }

    /// Two components that choose each other have chosen the same edge, and the lower root then stays a root.
    LLOYD_PORTABLE void join(std::uint32_t place) const {
        if (forest.components[place] != place) return;
        const std::uint32_t target = targetOf(place);
        if (place < target && targetOf(target) == place) return;
        forest.parents[place] = target;
        forest.edges[place] = forest.edgeOf(tree, static_cast<std::uint32_t>(forest.winners[place]));
    }

    /// Threads halve the paths as they go. Whichever write wins, a parent is only ever replaced by an ancestor.
    LLOYD_PORTABLE void relabel(std::uint32_t place) const {
        std::uint32_t root = forest.components[place];
        for (std::uint32_t parent = 0; (parent = readShared(forest.parents + root)) != root;) {
            const std::uint32_t grandparent = readShared(forest.parents + parent);
            if (grandparent != parent) writeShared(forest.parents + root, grandparent);
            root = grandparent;
        }
        forest.components[place] = root;
        if (root == place) forest.leastEdges[place] = forest.winners[place] = unset;
    }
};

} // namespace lloyd
