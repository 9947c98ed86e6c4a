#pragma once

#include "compute/maps/rules/graph_steps.h"
#include "compute/maps/rules/row_steps.h"

namespace lloyd::maps {

/// On the map, two rows at distance d have the similarity 1 / (1 + a d^2b).
struct Curve {
    float a, b;
};

/// One epoch of UMAP's gradient descent. A row takes a step for each of its edges that is due, one after the other, and
/// sees all other rows where the epoch before left them. So the result does not depend on the order of the rows.
///
/// A pull towards a near neighbour that stands still undoes the steps before it. So pushes are deferred: they are
/// summed apart and added last, within the limit of one gradient. Otherwise groups would hardly repel one another.
struct Epoch {
    /// Each row of a group draws its negative samples uniformly, but together they draw consecutive rows, which they
    /// load at once. For that, the arrays of spots go on for this many places past the last row, from the first again.
    static constexpr std::uint32_t groupRows = 32;
    static constexpr int negatives = 5;

    Graph graph;
    const Spot* before;
    Spot* after;
    std::size_t rows;
    Curve curve;
    std::uint32_t number; ///< From 0.
    std::uint32_t key;    ///< Random, and different in each epoch.
    float rate;
    float deferredPull; ///< 1 to defer the pulls of far neighbours too, or else 0.

    /// For one step of a group: where the negative samples of its first row lie in `before`.
    struct Draw {
        const Spot* first[negatives];
    };

    /// An edge of weight w is due in a share w of the epochs, evenly spaced.
    LLOYD_PORTABLE bool isDue(Edge edge) const {
        return number * weightOf(edge) % wholeWeight + weightOf(edge) >= wholeWeight;
    }

    LLOYD_PORTABLE Draw draw(std::size_t group, std::uint32_t step) const {
        const std::uint32_t counter = scrambled(key + static_cast<std::uint32_t>(group)) + step * negatives;
        Draw drawn{};
        for (int i = 0; i < negatives; ++i) drawn.first[i] = before + (scrambled(counter + i) * rows >> 32);
        return drawn;
    }

    /// Limits a gradient to ±4. Comparing the bits lets compilers vectorise it.
    LLOYD_PORTABLE static float clipped(float value) {
        constexpr std::uint32_t sign = 0x80000000, four = 0x40800000;
        const std::uint32_t bits = floatBits(value), size = bits & ~sign;
        return floatWithBits((bits & sign) | (size < four ? size : four));
    }

    /// The pull, or else the push, of a row at `other` on one at `at`, whose squared distance it leaves in `squared`.
    template <bool Pulls>
    LLOYD_PORTABLE Spot force(Spot at, Spot other, float& squared) const {
        const float dx = at.x - other.x, dy = at.y - other.y;
        squared = fmaf(dx, dx, fmaf(dy, dy, 1e-12F));
        const float term = curve.a * binaryPower(curve.b * binaryLog(squared));
        const float factor = 2 * curve.b * (Pulls ? -term : 1) / ((Pulls ? squared : squared + 0.001F) * (1 + term));
        return {clipped(factor * dx), clipped(factor * dy)};
    }

    LLOYD_PORTABLE static void add(Spot& sum, Spot force, float share) {
        sum.x = fmaf(force.x, share, sum.x);
        sum.y = fmaf(force.y, share, sum.y);
    }

    /// Steps along an edge at the rate `share`. The row is pulled twice, since UMAP takes an edge in both directions
    /// and moves both its ends.
    LLOYD_PORTABLE void pull(Spot& at, Spot& deferred, Spot neighbor, float share) const {
        for (int turn = 0; turn < 2; ++turn) {
            float squared = 0;
            const Spot pulling = force<true>(at, neighbor, squared);
            const float far = share * deferredPull * squared / (squared + 1);
            add(at, pulling, share - far);
            add(deferred, pulling, far);
        }
    }

    /// Adds the pushes of one step's negative samples on the row at `origin`. The row itself, if it is drawn, is at no
    /// distance and so does not push.
    LLOYD_PORTABLE void push(Spot& deferred, Spot origin, const Draw& drawn, std::size_t lane, float share) const {
#ifndef __CUDACC__
#pragma GCC unroll 5
#endif
        for (const Spot* first : drawn.first) {
            float squared = 0;
            add(deferred, force<false>(origin, {first[lane].x, first[lane].y}, squared), share);
        }
    }

    LLOYD_PORTABLE void store(std::size_t row, Spot at, Spot deferred) const {
        const Spot spot{at.x + clipped(deferred.x), at.y + clipped(deferred.y)};
        for (std::size_t place = row; place < rows + groupRows; place += rows) after[place] = spot;
    }

    /// Moves the row in this place of the graph.
    LLOYD_PORTABLE void operator()(std::size_t place) const {
        const std::size_t row = graph.rowAt[place];
        const Spot origin = before[row];
        Spot at = origin, deferred{0, 0};
        const Edge *edge = graph.edges + graph.starts[place], *end = graph.edges + graph.starts[place + 1];
        for (std::uint32_t step = 0;; ++step, ++edge) {
            while (edge != end && !isDue(*edge)) ++edge;
            if (edge == end) break;
            pull(at, deferred, before[targetOf(*edge)], rate);
            push(deferred, origin, draw(place / groupRows, step), place % groupRows, rate);
        }
        store(row, at, deferred);
    }
};

} // namespace lloyd::maps
