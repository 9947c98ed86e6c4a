#include "compute/neighbors/search/cpu/packet_loops.h"

#include "compute/core/buffer.h"
#include "compute/core/parallel.h"
#include "compute/neighbors/search/rules/core_bracket.h"

#include <algorithm>
#include <atomic>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/neighbors/search/cpu/packet_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

#undef LLOYD_LANES
#define LLOYD_LANES HWY_INLINE

/// Comparisons of floats and of integers give different types in Highway, and this holds either.
struct Mask {
    hn::Mask<decltype(floats)> bits;

    template <typename Compared>
    HWY_INLINE Mask(Compared compared) : bits(hn::RebindMask(floats, compared)) {}
};

// clang-format off
HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Ints splat(std::uint32_t value) { return hn::Set(ints, static_cast<std::int32_t>(value)); }
HWY_INLINE Floats loadLanes(const float* values) { return hn::LoadU(floats, values); }
HWY_INLINE Ints loadLanes(const std::int32_t* values) { return hn::LoadU(ints, values); }
HWY_INLINE void storeLanes(Floats values, float* out) { hn::StoreU(values, floats, out); }
HWY_INLINE void storeLanes(Ints values, std::int32_t* out) { hn::StoreU(values, ints, out); }
HWY_INLINE Floats least(Floats a, Floats b) { return hn::Min(a, b); }
HWY_INLINE Floats most(Floats a, Floats b) { return hn::Max(a, b); }
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask.bits, yes, no); }
HWY_INLINE Ints pick(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(hn::RebindMask(ints, mask.bits), yes, no); }
HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a.bits, b.bits); }
HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a.bits, b.bits); }
HWY_INLINE Mask without(Mask mask, Mask excluded) { return hn::AndNot(excluded.bits, mask.bits); }
HWY_INLINE bool anyLane(Mask mask) { return !hn::AllFalse(floats, mask.bits); }
HWY_INLINE int countLanes(Mask mask) { return static_cast<int>(hn::CountTrue(floats, mask.bits)); }
// clang-format on

class Coordinates {
public:
    void load(const KdTree& tree, const std::uint32_t* places) {
        if (m_values.size() == 0) m_values = Buffer<float>(tree.columns * lanes);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float* point = tree.at(places[lane] == noRow ? 0 : places[lane]);
            for (int j = 0; j < tree.columns; ++j) m_values[j * lanes + lane] = point[j * KdTree::leafRows];
        }
    }

    HWY_INLINE Floats operator[](int column) const { return hn::Load(floats, &m_values[column * lanes]); }

private:
    Buffer<float> m_values;
};

constexpr int groupRows = 8;

template <typename Packet>
HWY_INLINE void measureLeaf(const typename Packet::Job& job, std::uint32_t leaf, const Coordinates& at,
                            Packet& packet) {
    for (std::uint32_t first = leaf * KdTree::leafRows; first < (leaf + 1) * KdTree::leafRows; first += groupRows) {
        const float* column = job.tree.at(first);
        Floats sums[groupRows];
        for (Floats& sum : sums) sum = splat(0.0F);
        for (int j = 0; j < job.tree.columns; ++j, column += KdTree::leafRows)
            for (int i = 0; i < groupRows; ++i) sums[i] = addSquare(sums[i], at[j], splat(column[i]));
        packet.visit(job, first, sums);
    }
}

#include "compute/neighbors/search/rules/packets_inl.h"

using Clock = std::chrono::steady_clock;

/// A thread's part in a job. It claims runs of places, and fills packets with those that seek. Its alignment is
/// spelt out because the allocator is compiled for the plain instruction set, where vectors need less.
template <typename Packet>
class alignas(64) Seeker {
public:
    bool finished() const { return m_finished; }

    void workUntil(const auto job, std::atomic<std::size_t>& claimed, Clock::time_point deadline) {
        const int stepsPerLook = std::max(1, 1024 / job.tree.columns);
        for (int steps = 1; !m_finished; ++steps) {
            if (m_walking)
                m_walking = m_walk.step(job, m_packet);
            else
                fill(job, claimed);
            if (steps < stepsPerLook) continue;
            if (Clock::now() > deadline) return;
            steps = 0;
        }
    }

private:
    void fill(const auto& job, std::atomic<std::size_t>& claimed) {
        const std::size_t size = job.queries().size;
        if (m_next >= m_end) {
            const std::size_t run = std::clamp<std::size_t>(size / 8192, 1, 16) * KdTree::leafRows;
            m_next = claimed.fetch_add(run, std::memory_order_relaxed);
            m_end = std::min(size, m_next + run);
        }
        const bool exhausted = m_next >= size;
        for (; m_next < m_end && m_filled < lanes; ++m_next) {
            m_walk.places[m_filled] = static_cast<std::uint32_t>(m_next);
            m_filled += job.seeks(m_walk.places[m_filled]);
        }
        m_finished = exhausted && m_filled == 0;
        if (m_finished || (m_filled < lanes && !exhausted)) return;
        std::fill(m_walk.places + m_filled, m_walk.places + lanes, noRow);
        m_walk.begin(job, m_packet);
        m_filled = 0;
        m_walking = true;
    }

    Packet m_packet;
    PacketWalk<Packet> m_walk;
    std::size_t m_next = 0, m_end = 0, m_filled = 0;
    bool m_walking = false, m_finished = false;
};

/// One packet can take far longer than a slice, so the threads pause for each poll wherever they are.
template <typename Packet>
void searchWith(const typename Packet::Job& job, Pacer& pacer) {
    std::vector<Seeker<Packet>> seekers(threadCount());
    std::atomic<std::size_t> claimed = 0;
    while (!std::ranges::all_of(seekers, &Seeker<Packet>::finished)) {
        const auto deadline = Clock::now() + std::chrono::milliseconds(static_cast<int>(Pacer::sliceMilliseconds));
        parallelFor(seekers.size(), 1,
                    [&](std::size_t i, std::size_t) { seekers[i].workUntil(job, claimed, deadline); });
        pacer.poll();
    }
}

void searchCores(const CoreJob& job, Pacer& pacer) {
    searchWith<CorePacket>(job, pacer);
}

void searchNearest(const NearestJob& job, Pacer& pacer) {
    searchWith<NearestPacket>(job, pacer);
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(searchCores);
HWY_EXPORT(searchNearest);

void searchInPackets(const CoreJob& job, Pacer& pacer) {
    HWY_DYNAMIC_DISPATCH(searchCores)(job, pacer);
}

void searchInPackets(const NearestJob& job, Pacer& pacer) {
    HWY_DYNAMIC_DISPATCH(searchNearest)(job, pacer);
}

} // namespace lloyd::cpu
#endif
