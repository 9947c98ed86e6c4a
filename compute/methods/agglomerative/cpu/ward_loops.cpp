#include "compute/methods/agglomerative/cpu/ward_loops.h"

#include "compute/methods/agglomerative/rules/ward_query.h"

#include <algorithm>
#include <vector>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/methods/agglomerative/cpu/ward_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

using agglomerative::packetSize;
using agglomerative::WardQuery;
using agglomerative::WardTree;

/// The packet of `walkOutwards`. Each query has one vector of sums, with a lane for each node.
class WardPacket {
public:
    explicit WardPacket(const WardTree& tree) : m_tree(tree), m_coordinates(tree.columns * packetSize) {}

    /// Searches for up to `packetSize` slots.
    void search(std::span<const std::uint32_t> slots, agglomerative::Candidate* partners) {
        for (std::size_t q = 0; q < packetSize; ++q) {
            const std::uint32_t slot = slots[std::min(q, slots.size() - 1)];
            m_queries[q] = WardQuery::of(m_tree, slot);
            if (q >= slots.size()) m_queries[q].base = NAN; // A spare query rules everything out.
            for (int j = 0; j < m_tree.columns; ++j) m_coordinates[j * packetSize + q] = m_tree.rounded(slot, j);
        }
        for (std::size_t q = 0; q < slots.size(); ++q)
            if (q == 0 || slots[q] / size != slots[q - 1] / size) scan(slots[q] / size);
        walkOutwards(m_tree, slots[0] / size, *this);
        for (std::size_t q = 0; q < slots.size(); ++q) partners[q] = m_queries[q].best;
    }

    std::uint32_t reachable(int level, std::uint32_t group) const {
        const float *lows = m_tree.lows(level, group), *highs = m_tree.highs(level, group);
        std::uint32_t bits = 0;
        for (std::size_t first = 0; first < size; first += lanes) {
            Floats sums[packetSize];
            for (Floats& sum : sums) sum = hn::Zero(floats);
            for (int j = 0; j < m_tree.columns; ++j) {
                const Floats low = hn::Load(floats, lows + j * size + first);
                const Floats high = hn::Load(floats, highs + j * size + first);
                for (int q = 0; q < packetSize; ++q) {
                    const Floats own = hn::Set(floats, m_coordinates[j * packetSize + q]);
                    sums[q] = addSquare(sums[q], hn::Min(hn::Max(own, low), high), own);
                }
            }
            const Floats lightness = hn::Load(floats, highs + m_tree.columns * size + first);
            bits |= bitsOf(floats, anyAdmits(sums, lightness)) << first;
        }
        return bits;
    }

    void scan(std::uint32_t group) {
        const float* values = m_tree.lows(0, group);
        for (std::uint32_t first = 0; first < size; first += lanes) {
            Floats sums[packetSize];
            for (Floats& sum : sums) sum = hn::Zero(floats);
            for (int j = 0; j < m_tree.columns; ++j) {
                const Floats theirs = hn::Load(floats, values + j * size + first);
                for (int q = 0; q < packetSize; ++q)
                    sums[q] = addSquare(sums[q], theirs, hn::Set(floats, m_coordinates[j * packetSize + q]));
            }
            const Floats lightness = hn::Load(floats, values + m_tree.columns * size + first);
            if (hn::AllFalse(floats, anyAdmits(sums, lightness))) continue;
#pragma GCC unroll 8
            for (int q = 0; q < packetSize; ++q)
                if (!hn::AllFalse(floats, admits(m_queries[q], sums[q], lightness)))
                    considerLanes(m_queries[q], group * size + first, sums[q], lightness);
        }
    }

private:
    using Mask = hn::Mask<decltype(floats)>;
    static constexpr std::uint32_t size = WardTree::groupSize;

    HWY_INLINE static Mask admits(const WardQuery& query, Floats squares, Floats lightness) {
        return hn::Le(squares, hn::MulAdd(hn::Set(floats, query.scale), lightness, hn::Set(floats, query.base)));
    }

    HWY_INLINE Mask anyAdmits(const Floats (&sums)[packetSize], Floats lightness) const {
        Mask any = admits(m_queries[0], sums[0], lightness);
        for (int q = 1; q < packetSize; ++q) any = hn::Or(any, admits(m_queries[q], sums[q], lightness));
        return any;
    }

    /// Takes the most promising slot first, which usually rules out all the others.
    HWY_NOINLINE void considerLanes(WardQuery& query, std::uint32_t first, Floats squares, Floats lightness) const {
        const Ints slots = hn::Iota(ints, static_cast<std::int32_t>(first));
        const auto laneOf = [&](std::uint32_t slot) {
            return hn::RebindMask(floats, hn::Eq(slots, hn::Set(ints, static_cast<std::int32_t>(slot))));
        };
        const Floats costs = hn::Div(squares, hn::Add(lightness, hn::Set(floats, query.lightness)));
        Mask open = hn::AndNot(hn::Or(laneOf(query.slot), laneOf(query.best.slot)), admits(query, squares, lightness));
        while (!hn::AllFalse(floats, open)) {
            const Floats least = hn::MinOfLanes(floats, hn::IfThenElse(open, costs, hn::Set(floats, INFINITY)));
            const auto lane =
                static_cast<std::uint32_t>(hn::FindFirstTrue(floats, hn::And(open, hn::Eq(costs, least))));
            query.consider(m_tree, first + lane);
            open = hn::AndNot(laneOf(first + lane), hn::And(open, admits(query, squares, lightness)));
        }
    }

    const WardTree m_tree;
    std::vector<float> m_coordinates; ///< Column by column.
    WardQuery m_queries[packetSize];
};

void findPartners(const WardTree& tree, std::span<const std::uint32_t> slots, agglomerative::Candidate* partners) {
    WardPacket packet(tree);
    for (std::size_t first = 0; first < slots.size(); first += packetSize)
        packet.search(slots.subspan(first, std::min<std::size_t>(packetSize, slots.size() - first)), partners + first);
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(findPartners);

void findWardPartners(const agglomerative::WardTree& tree, std::span<const std::uint32_t> slots,
                      agglomerative::Candidate* partners) {
    HWY_DYNAMIC_DISPATCH(findPartners)(tree, slots, partners);
}

} // namespace lloyd::cpu
#endif
