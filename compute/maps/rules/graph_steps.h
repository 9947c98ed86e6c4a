#pragma once

#include "compute/maps/rules/search.h"

#include <numbers>

// The steps from lists of neighbours to UMAP's graph (McInnes, Healy and Melville, 2018). Each is called for a row.

namespace lloyd::maps {

/// The high word is the edge's weight, up to `wholeWeight`, and the low word is the row that it leads to.
using Edge = std::uint64_t;
constexpr std::uint32_t wholeWeight = 1 << 16;

LLOYD_PORTABLE inline Edge edgeTo(std::size_t row, std::uint32_t weight) {
    return Edge{weight} << 32 | row;
}

LLOYD_PORTABLE inline std::uint32_t weightOf(Edge edge) {
    return static_cast<std::uint32_t>(edge >> 32);
}

LLOYD_PORTABLE inline std::uint32_t targetOf(Edge edge) {
    return static_cast<std::uint32_t>(edge);
}

/// Replaces a row's `NeighborKey`s by edges. The nearest row at a positive distance has weight 1, and weights beyond it
/// decay at the rate that makes them sum to `total`. A missing neighbour becomes an edge of no weight to the row
/// itself.
struct WeighNeighbors {
    std::uint64_t* lists;
    int count;
    float total;
    bool cosine;

    static constexpr int bisections = 20;

    /// The cosine distance of unit rows is half their squared distance, and weights do not depend on such a factor.
    LLOYD_PORTABLE float distanceOf(NeighborKey key) const {
        return cosine ? squaredDistanceOf(key) : sqrtf(squaredDistanceOf(key));
    }

    LLOYD_PORTABLE static float decay(float excess, float width) {
        constexpr float log2OfE = std::numbers::log2e_v<float>, negligible = 30;
        if (excess <= 0) return 1;
        return excess < negligible * width ? binaryPower(-log2OfE * (excess / width)) : 0;
    }

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        std::uint64_t* list = lists + row * count;
        int found = 0;
        float nearest = 0, farthest = 0, sum = 0;
        for (; found < count && list[found] != noNeighbor; ++found) {
            farthest = distanceOf(list[found]);
            if (nearest == 0) nearest = farthest;
            sum += farthest;
        }
        float low = 0, high = 2 * (farthest - nearest);
        for (int step = 0; step < bisections; ++step) {
            const float middle = (low + high) / 2;
            float weights = 0;
            for (int i = 0; i < found; ++i) weights += decay(distanceOf(list[i]) - nearest, middle);
            (weights > total ? high : low) = middle;
        }
        const float width = fmaxf(high, 0.001F * sum / static_cast<float>(found + 1));
        for (int i = 0; i < found; ++i) {
            const float weight = fminf(1, decay(distanceOf(list[i]) - nearest, width));
            list[i] = edgeTo(candidateOf(list[i], static_cast<std::uint32_t>(row)),
                             static_cast<std::uint32_t>(weight * wholeWeight));
        }
        for (int i = found; i < count; ++i) list[i] = edgeTo(row, 0);
    }
};

/// The edges that `WeighNeighbors` made.
struct DirectedEdges {
    const Edge* lists;
    int count;

    LLOYD_PORTABLE Edge at(std::size_t row, int index) const { return lists[row * count + index]; }

    /// The edge that returns to `row` from the end of `edge`, or null.
    LLOYD_PORTABLE const Edge* opposite(std::size_t row, Edge edge) const {
        const Edge* list = lists + std::size_t{targetOf(edge)} * count;
        for (int i = 0; i < count; ++i)
            if (targetOf(list[i]) == row) return list + i;
        return nullptr;
    }
};

/// Counts, at their ends, the edges that have no opposite.
struct CountIncoming {
    DirectedEdges directed;
    std::uint64_t* counts;

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        for (int i = 0; i < directed.count; ++i) {
            const Edge edge = directed.at(row, i);
            if (weightOf(edge) == 0 || directed.opposite(row, edge)) continue;
#ifdef __CUDA_ARCH__
            atomicAdd(reinterpret_cast<unsigned long long*>(counts + targetOf(edge)), 1ULL);
#else
            __atomic_fetch_add(counts + targetOf(edge), 1, __ATOMIC_RELAXED);
#endif
        }
    }
};

/// The edges of each row: its own neighbours, and then the rows that chose it. Rows are stored in the order in which an
/// epoch takes them. The row in place p has the edges from `starts[p]` up to `starts[p + 1]`.
struct Graph {
    const std::uint32_t *rowAt, *placeOf;
    const std::uint64_t* starts;
    Edge* edges;
};

/// Makes the fuzzy union of the edges and their opposites, in a graph whose edges are all 0. The places for the rows
/// that chose a row end up with the heaviest of them in descending order, in whatever order threads arrive.
struct JoinEdges {
    DirectedEdges directed;
    Graph graph;

    /// Atomically leaves the greater of the two edges in `place`, and returns the lesser.
    LLOYD_PORTABLE static Edge displace(Edge* place, Edge edge) {
#ifdef __CUDA_ARCH__
        const Edge seen =
            atomicMax(reinterpret_cast<unsigned long long*>(place), static_cast<unsigned long long>(edge));
#else
        Edge seen = __atomic_load_n(place, __ATOMIC_RELAXED);
        while (seen < edge &&
               !__atomic_compare_exchange_n(place, &seen, edge, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
        }
#endif
        return seen < edge ? seen : edge;
    }

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        for (int i = 0; i < directed.count; ++i) {
            const Edge edge = directed.at(row, i);
            const Edge* opposite = directed.opposite(row, edge);
            const std::uint64_t a = weightOf(edge), b = opposite ? weightOf(*opposite) : 0;
            const std::size_t target = targetOf(edge);
            graph.edges[graph.starts[graph.placeOf[row]] + i] =
                edgeTo(target, static_cast<std::uint32_t>(a + b - a * b / wholeWeight));
            if (a == 0 || opposite) continue;
            Edge homeless = edgeTo(row, weightOf(edge));
            const std::uint64_t* start = graph.starts + graph.placeOf[target];
            for (std::uint64_t at = start[0] + directed.count; homeless != 0 && at < start[1]; ++at)
                homeless = displace(graph.edges + at, homeless);
        }
    }
};

} // namespace lloyd::maps
