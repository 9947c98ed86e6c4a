#include "compute/maps/cpu/map_loops.h"

#include "compute/core/buffer.h"

#include <algorithm>
#include <span>
#include <vector>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/maps/cpu/map_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

using namespace maps;

/// The sums of this many queries and candidates stay in registers while the columns go by.
constexpr std::size_t panelQueries = unroll * lanes, panelCandidates = 6;

/// Up to `panelQueries` queries, column by column, so that each takes a lane.
class QueryPanel {
public:
    explicit QueryPanel(const SearchJob& job) : m_job(job), m_values(panelQueries * job.pitch) {}

    void load(std::uint32_t first, std::size_t count) {
        const float* sources[panelQueries];
        for (std::size_t i = 0; i < panelQueries; ++i) {
            m_rows[i] = m_job.queries.rowAt(first + static_cast<std::uint32_t>(std::min(i, count - 1)));
            m_limits[i] = i < count ? squaredDistanceOf(listOf(i)[m_job.count - 1]) : -1;
            sources[i] = m_job.queries.rows + std::size_t{m_rows[i]} * m_job.pitch;
        }
        for (int j = 0; j < m_job.pitch; j += 4)
            for (std::size_t i = 0; i < panelQueries; ++i) {
                if (j % 16 == 0) hwy::Prefetch(sources[i] + std::min(j + 32, m_job.pitch - 1));
                for (int c = j; c < j + 4; ++c) m_values[c * panelQueries + i] = sources[i][c];
            }
    }

    /// Tries `count` candidates, at most `panelCandidates`, on the queries in the first `Vectors` vectors.
    template <std::size_t Vectors>
    HWY_NOINLINE void offer(std::uint32_t first, std::size_t count) {
        std::uint32_t rows[panelCandidates];
        const float* sources[panelCandidates];
        Floats sums[panelCandidates][Vectors];
        for (std::size_t c = 0; c < panelCandidates; ++c) {
            rows[c] = m_job.candidates.rowAt(first + static_cast<std::uint32_t>(std::min(c, count - 1)));
            sources[c] = m_job.candidates.rows + std::size_t{rows[c]} * m_job.pitch;
            for (Floats& sum : sums[c]) sum = hn::Zero(floats);
        }
        const float* column = m_values.data();
        for (std::size_t j = 0, pitch = m_job.pitch; j < pitch; ++j, column += panelQueries) {
            for (std::size_t c = 0; c < panelCandidates; ++c) {
                const Floats value = hn::Set(floats, sources[c][j]);
                for (std::size_t u = 0; u < Vectors; ++u)
                    sums[c][u] = addSquare(sums[c][u], hn::Load(floats, column + u * lanes), value);
            }
        }
        HWY_ALIGN float squares[panelCandidates][panelQueries];
        auto near = hn::FirstN(floats, 0);
        for (std::size_t c = 0; c < panelCandidates; ++c) {
            for (std::size_t u = 0; u < Vectors; ++u) {
                hn::Store(sums[c][u], floats, squares[c] + u * lanes);
                near = hn::Or(near, hn::Le(sums[c][u], hn::LoadU(floats, m_limits + u * lanes)));
            }
        }
        if (hn::AllFalse(floats, near)) return;
        for (std::size_t c = 0; c < count; ++c) keep(rows[c], squares[c], Vectors * lanes);
    }

private:
    NeighborKey* listOf(std::size_t query) const { return m_job.lists + std::size_t{m_rows[query]} * m_job.count; }

    /// Inserts a candidate into the lists of those of the first `queries` to which it is near enough.
    void keep(std::uint32_t candidate, const float* squares, std::size_t queries) {
        for (std::size_t first = 0; first < queries; first += lanes) {
            const auto within = hn::Le(hn::Load(floats, squares + first), hn::LoadU(floats, m_limits + first));
            for (std::uint32_t near = bitsOf(floats, within); near != 0; near &= near - 1) {
                const std::size_t query = first + __builtin_ctz(near);
                const NeighborKey key = keyOf(squares[query], m_rows[query], candidate);
                NeighborKey* list = listOf(query);
                int place = m_job.count - 1;
                if (key >= list[place] || !m_job.allows(m_rows[query], candidate)) continue;
                for (; place > 0 && list[place - 1] > key; --place) list[place] = list[place - 1];
                list[place] = key;
                m_limits[query] = squaredDistanceOf(list[m_job.count - 1]);
            }
        }
    }

    SearchJob m_job;
    Buffer<float> m_values;
    std::uint32_t m_rows[panelQueries] = {};
    float m_limits[panelQueries] = {}; ///< The squared distance of the last neighbour in each list.
};

void searchPanels(const SearchJob& job, const SearchTile& tile) {
    QueryPanel panel(job);
    for (std::uint32_t query = 0; query < tile.queries; query += panelQueries) {
        const std::size_t queries = std::min<std::size_t>(panelQueries, tile.queries - query);
        panel.load(tile.firstQuery + query, queries);
        for (std::uint32_t candidate = 0; candidate < tile.candidates; candidate += panelCandidates) {
            const std::size_t count = std::min<std::size_t>(panelCandidates, tile.candidates - candidate);
            if (queries <= panelQueries / 2)
                panel.offer<unroll / 2>(tile.firstCandidate + candidate, count);
            else
                panel.offer<unroll>(tile.firstCandidate + candidate, count);
        }
    }
}

constexpr std::size_t groupRows = Epoch::groupRows;

/// The rows of a group in the middle of an epoch. A row that has no edge left steps at a rate of 0.
struct Walkers {
    float x[groupRows], y[groupRows], originX[groupRows], originY[groupRows], deferredX[groupRows],
        deferredY[groupRows];
    float neighborX[groupRows], neighborY[groupRows], rate[groupRows];
};

/// The compiler vectorises this loop over the rule that the GPU runs too.
HWY_NOINLINE HWY_FLATTEN void stepTogether(const Epoch epoch, const Epoch::Draw drawn, Walkers* HWY_RESTRICT walkers) {
    for (std::size_t i = 0; i < groupRows; ++i) {
        Spot next{walkers->x[i], walkers->y[i]}, deferred{walkers->deferredX[i], walkers->deferredY[i]};
        epoch.pull(next, deferred, {walkers->neighborX[i], walkers->neighborY[i]}, walkers->rate[i]);
        epoch.push(deferred, {walkers->originX[i], walkers->originY[i]}, drawn, i, walkers->rate[i]);
        walkers->deferredX[i] = deferred.x;
        walkers->deferredY[i] = deferred.y;
        walkers->x[i] = next.x;
        walkers->y[i] = next.y;
    }
}

void moveGroups(const Epoch& epoch, std::size_t begin, std::size_t end) {
    const std::uint64_t* starts = epoch.graph.starts;
    std::vector<std::uint32_t> due(starts[end] - starts[begin] + 1);
    for (std::size_t first = begin; first < end; first += groupRows) {
        const std::size_t rows = std::min(groupRows, end - first);
        Walkers walkers{};
        std::uint32_t firstDue[groupRows], counts[groupRows], listed = 0, steps = 0;
        for (std::size_t i = 0; i < rows; ++i) {
            const Spot origin = epoch.before[epoch.graph.rowAt[first + i]];
            walkers.x[i] = walkers.originX[i] = origin.x;
            walkers.y[i] = walkers.originY[i] = origin.y;
            firstDue[i] = listed;
            for (const int ahead : {256, 264, 272}) // The processor's own prefetching stops at the end of each page.
                hwy::Prefetch(epoch.graph.edges + std::min(starts[first + i] + ahead, starts[epoch.rows]));
            for (const Edge edge :
                 std::span(epoch.graph.edges + starts[first + i], epoch.graph.edges + starts[first + i + 1])) {
                due[listed] = targetOf(edge);
                listed += epoch.isDue(edge) ? 1 : 0;
            }
            counts[i] = listed - firstDue[i];
            steps = std::max(steps, counts[i]);
        }
        for (std::uint32_t step = 0; step < steps; ++step) {
            for (std::size_t i = 0; i < rows; ++i) {
                const Spot neighbor = epoch.before[due[firstDue[i] + std::min(step, counts[i])]];
                walkers.neighborX[i] = neighbor.x;
                walkers.neighborY[i] = neighbor.y;
            }
            for (std::size_t i = 0; i < rows; ++i) walkers.rate[i] = step < counts[i] ? epoch.rate : 0;
            stepTogether(epoch, epoch.draw(first / groupRows, step), &walkers);
        }
        for (std::size_t i = 0; i < rows; ++i)
            epoch.store(epoch.graph.rowAt[first + i], {walkers.x[i], walkers.y[i]},
                        {walkers.deferredX[i], walkers.deferredY[i]});
    }
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(searchPanels);
HWY_EXPORT(moveGroups);

void searchTile(const maps::SearchJob& job, const maps::SearchTile& tile) {
    HWY_DYNAMIC_DISPATCH(searchPanels)(job, tile);
}

void moveRows(const maps::Epoch& epoch, std::size_t begin, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(moveGroups)(epoch, begin, end);
}

} // namespace lloyd::cpu
#endif
