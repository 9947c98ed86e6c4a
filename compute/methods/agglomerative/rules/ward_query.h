#pragma once

#include "compute/methods/agglomerative/rules/ward_tree.h"

#include <cfloat>

namespace lloyd::agglomerative {

/// This many clusters search together, as a *packet*, so that each value that is loaded serves them all.
constexpr int packetSize = 8;

/// One cluster's search for its best partner. Float32 only rules candidates out, and the rest are compared in double,
/// so the result does not depend on the order in which they come.
///
/// A slot or a box is ruled out if its squared distance in float32 exceeds `scale` * its lightness + `base`. A partner
/// that costs no more than `best` is at most x = sqrt(best * (both lightnesses)) away, and rounding both centroids adds
/// at most some y to that. For any t > 0, (x + y)² <= (1 + t) x² + (1 + 1/t) y², which is linear in the partner's
/// lightness. t is chosen to make this tight for a partner of the same weight.
struct WardQuery {
    std::uint32_t slot = noSlot;
    float lightness = 0;
    float roundingError = 0; ///< The y above.
    Candidate best = {};
    float scale = INFINITY, base = INFINITY;

    LLOYD_PORTABLE static WardQuery of(const WardTree& tree, std::uint32_t slot) {
        float squares = 0;
        for (int j = 0; j < tree.columns; ++j) squares += tree.rounded(slot, j) * tree.rounded(slot, j);
        return {slot, tree.rounded(slot, tree.columns), 1.01F * FLT_EPSILON * sqrtf(squares) + 1e-25F};
    }

    LLOYD_PORTABLE void consider(const WardTree& tree, std::uint32_t other) {
        if (other == slot || other == best.slot) return;
        const Candidate candidate{tree.cost(slot, other), other};
        if (!isBetter(candidate, best, slot, tree.tags)) return;
        best = candidate;
        // The margin covers the rounding of a sum over the columns and of these lines; FLT_MIN covers underflow.
        const float margin = 1 + static_cast<float>(tree.columns + 16) * FLT_EPSILON;
        const float cost = static_cast<float>(best.cost) + FLT_MIN, reach = sqrtf(cost) * sqrtf(2 * lightness);
        scale = (cost + roundingError * reach / (2 * lightness)) * margin;
        base = scale * lightness + roundingError * (roundingError + reach) * margin + FLT_MIN;
    }
};

/// Returns the lowest set bit of `bits` from `from` on or, if there is none, the highest.
LLOYD_PORTABLE inline int nearestBit(std::uint32_t bits, std::int64_t from) {
    const std::uint32_t ahead = from <= 0 ? bits : (from < 32 ? bits >> from << from : 0);
#ifdef __CUDA_ARCH__
    return ahead != 0 ? __ffs(static_cast<int>(ahead)) - 1 : 31 - __clz(static_cast<int>(bits));
#else
    return ahead != 0 ? __builtin_ctz(ahead) : 31 - __builtin_clz(bits);
#endif
}

/// Visits the groups of slots that a packet cannot rule out, except its `home` group. It goes outwards from there, so
/// that good partners are found early.
///
/// `packet.reachable(level, group)` returns a bit for each box that some query cannot rule out, and
/// `packet.scan(group)` considers a group of slots.
template <typename Packet>
LLOYD_PORTABLE void walkOutwards(const WardTree& tree, std::uint32_t home, Packet& packet) {
    constexpr int size = WardTree::groupSize;
    const auto homeOn = [home](int level) { return home >> WardTree::groupBits * (level - 1); };
    std::uint32_t pending[WardTree::mostLevels];
    for (int start = 1; start <= tree.top; ++start) {
        std::uint32_t group = homeOn(start) / size;
        pending[start] = packet.reachable(start, group) & ~(1U << homeOn(start) % size);
        for (int level = start; level <= start;) {
            if (pending[level] == 0) {
                ++level;
                group /= size;
                continue;
            }
            const int bit = nearestBit(pending[level], std::int64_t{homeOn(level)} - std::int64_t{group} * size);
            pending[level] &= ~(1U << bit);
            if (level == 1) {
                packet.scan(group * size + bit);
            } else {
                group = group * size + bit;
                --level;
                pending[level] = packet.reachable(level, group);
            }
        }
    }
}

} // namespace lloyd::agglomerative
