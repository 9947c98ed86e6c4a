#include "compute/methods/agglomerative/stand_ins.h"

#include "compute/core/float_bits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/neighbors/search/neighbor_search.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace lloyd::agglomerative {
namespace {

/// A hash table of rows that many threads fill at once. An entry ends up with the first of all equal rows.
class RowTable {
public:
    explicit RowTable(const PointsView& points)
        : m_points(points), m_entries(Buffer<std::uint32_t>::zeros(std::bit_ceil(2 * points.rows))) {}

    std::size_t homeOf(std::size_t row) const {
        std::uint64_t hash = 0;
        // Adding 0 turns -0 into 0.
        for (int j = 0; j < m_points.columns; ++j) hash = mixBits(hash + floatBits(m_points.at(row, j) + 0.0F) + 1);
        const std::size_t home = hash & (m_entries.size() - 1);
        __builtin_prefetch(&m_entries[home]);
        return home;
    }

    /// Returns the index of the row's entry.
    std::size_t insert(std::uint32_t row, std::size_t home) {
        for (std::size_t index = home;; index = (index + 1) & (m_entries.size() - 1)) {
            const std::atomic_ref entry(m_entries[index]);
            std::uint32_t held = entry.load(std::memory_order_relaxed);
            if (held == 0 && entry.compare_exchange_strong(held, row + 1)) return index;
            if (!areEqual(row, held - 1)) continue;
            while (row + 1 < held && !entry.compare_exchange_weak(held, row + 1)) {
            }
            return index;
        }
    }

    std::uint32_t rowAt(std::size_t index) const { return m_entries[index] - 1; }

private:
    bool areEqual(std::size_t one, std::size_t other) const {
        for (int j = 0; j < m_points.columns; ++j)
            if (m_points.at(one, j) != m_points.at(other, j)) return false;
        return true;
    }

    PointsView m_points;
    Buffer<std::uint32_t> m_entries; ///< A row plus 1, or 0 where there is none.
};

} // namespace

Buffer<std::uint32_t> findStandIns(const Points& points, const PointsView& host, Pacer& pacer) {
    Buffer<NearestRow> nearest;
    if (const std::vector<std::uint8_t> marked = rowsWithWeight(points, pacer); !marked.empty())
        nearest = NeighborSearch(points, pacer, marked).nearestRows(points, pacer);

    RowTable table(host);
    Buffer<std::uint32_t> standIns(host.rows); // Until the last pass, it holds indices into the table.
    parallelFor(host.rows, divideUp(8192, host.columns), pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) standIns[row] = table.homeOf(row);
        for (std::size_t row = begin; row < end; ++row)
            if (host.weight(row) > 0) standIns[row] = table.insert(row, standIns[row]);
    });
    parallelFor(host.rows, 1 << 14, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            standIns[row] = host.weight(row) > 0 ? table.rowAt(standIns[row]) : nearest[row].row;
    });
    return standIns;
}

std::vector<std::uint8_t> rowsWithWeight(const Points& points, Pacer& pacer) {
    if (!points.info().weighted) return {};
    const Buffer<std::uint32_t> weights = points.weights(pacer);
    std::vector<std::uint8_t> marked(points.info().rows);
    std::transform(weights.begin(), weights.begin() + marked.size(), marked.begin(),
                   [](std::uint32_t weight) { return weight > 0; });
    if (std::ranges::count(marked, 0) == 0) marked.clear();
    return marked;
}

} // namespace lloyd::agglomerative
