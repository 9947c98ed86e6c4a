#include "compute/methods/dbscan/cpu/passes.h"

#include "compute/core/parallel.h"
#include "compute/methods/dbscan/rules/labelling_passes.h"
#include "compute/methods/dbscan/rules/searching_passes.h"
#include "compute/methods/dbscan/rules/wave_passes.h"

#include <atomic>
#include <chrono>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/methods/dbscan/cpu/passes.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

using dbscan::firstLane;
using dbscan::leafRows;
using dbscan::ScanJob;

/// One thread, as a team of rules/team.h.
struct Team {
    template <typename T>
    using Lanes = std::array<T, leafRows>;
    using Walk = dbscan::LeafWalk<Team>;

    static constexpr std::size_t vectors = leafRows / lanes;

    /// Wide rows are checked after so many columns for whether the rest can still matter.
    static constexpr int columnsPerCheck = 16;

    static void each(std::uint32_t mask, auto visit) {
        if (mask == dbscan::allLanes)
            for (int lane = 0; lane < int{leafRows}; ++lane) visit(lane);
        else
            for (; mask != 0; mask &= mask - 1) visit(firstLane(mask));
    }

    static std::uint32_t ballot(std::uint32_t mask, auto holds) {
        std::uint32_t votes = 0;
        for (; mask != 0; mask &= mask - 1) votes |= std::uint32_t{holds(firstLane(mask))} << firstLane(mask);
        return votes;
    }

    static std::uint32_t reduce(std::uint32_t mask, std::uint32_t total, auto combine, auto valueOf) {
        each(mask, [&](int lane) { total = combine(total, valueOf(lane)); });
        return total;
    }

    static std::uint32_t once(auto work) { return work(); }
    static std::uint32_t valueOf(const Lanes<std::uint32_t>& values, int lane) { return values[lane]; }

    static std::uint32_t equalTo(const Lanes<std::uint32_t>& values, std::uint32_t value) {
        constexpr hn::RebindToUnsigned<decltype(floats)> words;
        std::uint32_t mask = 0;
        for (std::size_t v = 0; v < vectors; ++v)
            mask |= bitsOf(words, hn::Eq(hn::LoadU(words, &values[v * lanes]), hn::Set(words, value))) << v * lanes;
        return mask;
    }

    static std::uint32_t near(const KdTree& tree, const Walk& walk, std::uint32_t node) {
        return reachesBox<false>(tree, walk, node);
    }

    static std::uint32_t around(const KdTree& tree, const Walk& walk, std::uint32_t node) {
        return reachesBox<true>(tree, walk, node);
    }

    /// The other leaf fills the vectors, and a few of the mask's rows go by at a time.
    static void neighbors(const KdTree& tree, const Walk& walk, std::uint32_t leaf, std::uint32_t mask,
                          Lanes<std::uint32_t>& hits) {
        const float *own = tree.at(walk.place(0)), *others = tree.at(leaf * leafRows);
        while (mask != 0) {
            int chosen[unroll];
            Floats sums[unroll][vectors];
            for (std::size_t i = 0; i < unroll; ++i) {
                chosen[i] = mask != 0 ? firstLane(mask) : chosen[0];
                mask &= mask - 1;
                for (Floats& sum : sums[i]) sum = hn::Zero(floats);
            }
            std::uint32_t found[unroll], any = 1;
            for (std::size_t j = 0, columns = tree.columns; j < columns && any != 0;) {
                for (const std::size_t end = std::min(columns, j + columnsPerCheck); j < end; ++j)
                    for (std::size_t i = 0; i < unroll; ++i)
                        for (std::size_t v = 0; v < vectors; ++v)
                            sums[i][v] = addSquare(sums[i][v], hn::Set(floats, own[j * leafRows + chosen[i]]),
                                                   hn::Load(floats, others + j * leafRows + v * lanes));
                any = 0;
                for (std::size_t i = 0; i < unroll; ++i) {
                    found[i] = 0;
                    for (std::size_t v = 0; v < vectors; ++v)
                        found[i] |= bitsOf(floats, hn::Le(sums[i][v], hn::Set(floats, walk.reach[chosen[i]])))
                                    << v * lanes;
                    any |= found[i];
                    hits[chosen[i]] = found[i];
                }
            }
        }
    }

private:
    template <bool FarCorner>
    static std::uint32_t reachesBox(const KdTree& tree, const Walk& walk, std::uint32_t node) {
        const float* own = tree.at(walk.place(0));
        const Extent* box = tree.box(node);
        Floats sums[vectors];
        for (Floats& sum : sums) sum = hn::Zero(floats);
        std::uint32_t reaching = walk.active;
        for (std::size_t j = 0, columns = tree.columns; j < columns && reaching != 0;) {
            for (const std::size_t end = std::min(columns, j + columnsPerCheck / 2); j < end; ++j) {
                for (std::size_t v = 0; v < vectors; ++v) {
                    const Floats value = hn::Load(floats, own + j * leafRows + v * lanes);
                    const Floats below = hn::Sub(hn::Set(floats, box[j].low), value);
                    const Floats above = hn::Sub(value, hn::Set(floats, box[j].high));
                    const Floats gap =
                        FarCorner ? hn::Min(below, above) : hn::Max(hn::Max(below, above), hn::Zero(floats));
                    sums[v] = fused(gap, gap, sums[v]);
                }
            }
            std::uint32_t within = 0;
            for (std::size_t v = 0; v < vectors; ++v)
                within |= bitsOf(floats, hn::Le(sums[v], hn::LoadU(floats, &walk.reach[v * lanes]))) << v * lanes;
            reaching &= within;
        }
        return reaching;
    }
};

// The passes are compiled for no instruction set. Flattening inlines them here, where the team's code can join them.

template <typename Pass>
HWY_FLATTEN void runItems(const ScanJob& shared, std::size_t begin, std::size_t end) {
    const ScanJob job = shared; // A copy cannot alias what the pass writes, so it stays in registers.
    for (std::size_t item = begin; item < end; ++item) Pass::run(job, static_cast<std::uint32_t>(item));
}

/// One thread's share of a pass that walks the tree.
template <typename Pass>
struct alignas(64) Walker {
    Pass walk{};
    bool walking = false;
    std::uint32_t next = 0, end = 0; ///< The items that it has taken and not yet begun.

    /// Works until the deadline, or until no items are left. Returns whether it has more to do.
    HWY_FLATTEN bool work(const ScanJob& shared, std::atomic<std::uint32_t>& taken, std::uint32_t items,
                          std::chrono::steady_clock::time_point deadline) {
        const ScanJob job = shared;
        const std::uint32_t batch = std::clamp(items / 1024, 1U, 64U);
        do {
            for (int steps = 1 + 2048 / job.tree.columns; steps > 0; --steps) {
                if (walk.active != 0) {
                    walk.step(job);
                    continue;
                }
                if (std::exchange(walking, false)) walk.end(job);
                if (next == end) {
                    next = std::min(items, taken.fetch_add(batch, std::memory_order_relaxed));
                    end = std::min(items, next + batch);
                    if (next == end) return false;
                }
                walk.begin(job, next++);
                walking = true;
            }
        } while (std::chrono::steady_clock::now() < deadline);
        return true;
    }
};

template <typename Pass>
void runPlain(const ScanJob& job, std::uint32_t items, Pacer& pacer) {
    parallelFor(items, 512, pacer, [&](std::size_t begin, std::size_t end) { runItems<Pass>(job, begin, end); });
}

/// A single walk over wide data can take long, so the threads stop by the clock, wherever they are.
template <typename Pass>
void runWalks(const ScanJob& job, std::uint32_t items, Pacer& pacer) {
    using namespace std::chrono;
    std::vector<Walker<Pass>> walkers(std::min<std::size_t>(threadCount(), items));
    std::atomic<std::uint32_t> taken = 0;
    for (std::atomic<bool> more = items > 0; more.exchange(false);) {
        const auto deadline = steady_clock::now() + milliseconds(static_cast<int>(Pacer::sliceMilliseconds));
        parallelFor(walkers.size(), 1, [&](std::size_t index, std::size_t) {
            if (walkers[index].work(job, taken, items, deadline)) more = true;
        });
        pacer.report(Phase::Iterations, std::min(1.0, static_cast<double>(taken) / items));
    }
}

void runPass(dbscan::Pass pass, const ScanJob& job, std::uint32_t items, Pacer& pacer) {
    switch (pass) {
    case dbscan::Pass::ResetNodes: return runPlain<dbscan::ResetNodes<Team>>(job, items, pacer);
    case dbscan::Pass::FindCores: return runWalks<dbscan::FindCores<Team>>(job, items, pacer);
    case dbscan::Pass::LinkCores: return runWalks<dbscan::LinkCores<Team>>(job, items, pacer);
    case dbscan::Pass::JoinBorders: return runWalks<dbscan::JoinBorders<Team>>(job, items, pacer);
    case dbscan::Pass::NumberRoots: return runPlain<dbscan::NumberRoots<Team>>(job, items, pacer);
    case dbscan::Pass::TallyClusters: return runPlain<dbscan::TallyClusters<Team>>(job, items, pacer);
    case dbscan::Pass::LabelRows: return runPlain<dbscan::LabelRows<Team>>(job, items, pacer);
    case dbscan::Pass::SeedWaves: return runPlain<dbscan::SeedWaves<Team>>(job, items, pacer);
    case dbscan::Pass::SpreadWave: return runWalks<dbscan::SpreadWave<Team>>(job, items, pacer);
    }
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(runPass);

void runDbscanPass(dbscan::Pass pass, const dbscan::ScanJob& job, std::uint32_t items, Pacer& pacer) {
    HWY_DYNAMIC_DISPATCH(runPass)(pass, job, items, pacer);
}

} // namespace lloyd::cpu
#endif
