#include "compute/methods/hdbscan/reachability.h"

#include "compute/core/parallel.h"
#include "compute/neighbors/search/neighbor_search.h"

#include <algorithm>

namespace lloyd::hdbscan {

float Reachability::shortestLevel() const {
    const TreeEdge* shortest = std::ranges::upper_bound(edges, 0.0F, {}, &TreeEdge::squaredLength);
    return shortest == edges.end() ? 0 : shortest->squaredLength;
}

Buffer<std::uint8_t> Reachability::markedRows(Pacer& pacer) const {
    Buffer<std::uint8_t> marked(weights.size() > 0 ? rows : 0);
    parallelFor(marked.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) marked[row] = weights[row] > 0;
    });
    return marked;
}

Reachability growReachability(const Points& points, std::uint64_t coreWeight, StageClock& clock, Pacer& pacer) {
    const PointsInfo& info = points.info();
    Reachability tree{coreWeight, info.rows};
    clock.begin("Core distances");
    if (info.weighted) tree.weights = points.weights(pacer);
    {
        const Buffer<std::uint8_t> marked = tree.markedRows(pacer);
        NeighborSearch search(points, pacer, marked);
        Buffer<float> cores = search.coreDistances(coreWeight, pacer);

        clock.begin("Spanning tree");
        tree.edges = search.spanningTree(pacer, cores);
        if (info.weighted) tree.cores = std::move(cores);
        if (tree.edges.size() + 1 < info.rows) tree.nearestWeighted = search.nearestRows(points, pacer);
        tree.notes = search.notes();
    }

    clock.begin(condensing);
    tree.merges = singleLinkage(tree.edges, info.rows, tree.weights, pacer);
    if (tree.merges.size() > 0)
        tree.root = static_cast<std::uint32_t>(info.rows + tree.merges.size() - 1);
    else if (info.rows > 1)
        tree.root = tree.nearestWeighted[0].row;
    return tree;
}

double distanceOf(double level, const PointsInfo& info) {
    return std::ldexp(std::sqrt(level), -info.units.exponent);
}

double levelOf(double distance, const PointsInfo& info) {
    // Every edge's level lies between these two, unless it is 0.
    const double scaled = distance > 0 ? std::clamp(std::ldexp(distance, info.units.exponent), 0x1p-80, 0x1p63) : 0;
    return scaled * scaled;
}

} // namespace lloyd::hdbscan
