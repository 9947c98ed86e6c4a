#include "compute/neighbors/neighbor_check.h"

#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {
namespace {

/// A possible neighbour. Both values are negated for the dot product, so that smaller always means nearer.
struct Candidate {
    float cell = 0;
    double exact = 0; ///< Known only where it is needed to break a tie.
    std::size_t row = 0;

    auto operator<=>(const Candidate&) const = default;
};

float signOf(const PairTables& tables) {
    return tables.view().metric == Metric::Dot ? -1 : 1;
}

/// Undoes `rankOf`.
Candidate candidateAt(Rank rank) {
    return {orderedCell(rank), 0, static_cast<std::uint32_t>(rank)};
}

/// Computes on the host the cell that a backend would give.
float plainCell(const PairView& view, std::size_t row, std::size_t column) {
    float sum = 0;
    withMetric(view.metric, [&]<Metric Kind> {
        for (int j = 0; j < view.first.columns; ++j)
            sum = addToCell<Kind>(sum, view.first.at(row, j), view.second.at(column, j));
        sum = finishCell<Kind>(sum, view.scale);
    });
    return sum;
}

/// Returns how much two cells near `cell` can differ merely because decimal input was rounded to double.
double noiseAt(const PairTables& tables, ExactRow& exact, double cell) {
    double length = 0;
    for (const double value : exact.values()) length += std::abs(value);
    const Metric metric = tables.view().metric;
    if (metric == Metric::Cosine) length *= std::sqrt(2 * cell);
    return 0x1p-51 * ((metric == Metric::Dot ? 0 : length / tables.unit()) + 4 * std::abs(cell));
}

/// Orders candidates with equal cells by their cells in double. Differences within rounding noise count as ties.
void breakTie(const PairTables& tables, ExactRow& exact, std::span<Candidate> tied) {
    for (Candidate& each : tied) each.exact = signOf(tables) * exact.cellWith(each.row);
    std::ranges::sort(tied);
    const double noise = noiseAt(tables, exact, tied.front().exact);
    for (std::size_t i = 1; i < tied.size(); ++i)
        if (tied[i].exact - tied[i - 1].exact <= noise) tied[i].exact = tied[i - 1].exact;
    std::ranges::sort(tied);
}

/// Sorts the candidates, whose cells are mended, and writes the first of them to `nearest`.
void takeNearest(const PairTables& tables, ExactRow& exact, std::vector<Candidate>& candidates,
                 std::span<Neighbor> nearest) {
    std::ranges::sort(candidates);
    for (std::size_t first = 0, end = 0; first < nearest.size(); first = end) {
        while (end < candidates.size() && candidates[end].cell == candidates[first].cell) ++end;
        if (end - first > 1) breakTie(tables, exact, std::span(candidates).subspan(first, end - first));
    }
    for (std::size_t i = 0; i < nearest.size(); ++i)
        nearest[i] = {candidates[i].row, signOf(tables) * candidates[i].cell * tables.unit()};
}

/// Drops the candidates that cannot be among the first `count` of `takeNearest`. All must have their `exact` values.
void dropLosers(const PairTables& tables, ExactRow& exact, std::vector<Candidate>& candidates, std::size_t count) {
    const auto last = candidates.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::ranges::nth_element(candidates, last);
    // Within the noise, a candidate with a lower row may yet win.
    const std::pair limit(last->cell, last->exact + 2 * noiseAt(tables, exact, last->exact));
    std::erase_if(candidates, [&](const Candidate& each) { return std::pair(each.cell, each.exact) > limit; });
}

/// Returns how far two rows can differ in any one column if their mended cell is at most `cell`.
double reachOf(const PairTables& tables, float cell) {
    const Metric metric = tables.view().metric;
    const double bound = 1.01 * cell; // The margin covers the rounding errors of cells that are not mended.
    if (metric == Metric::Dot || (metric == Metric::Cosine && bound >= 1)) return INFINITY;
    return metric == Metric::Cosine ? std::sqrt(2 * bound) : bound * tables.unit();
}

/// Returns the column in which rows are least often close together, judged from a sample of up to 256 rows.
int mostTellingColumn(const PointsView& table) {
    const std::size_t count = std::min<std::size_t>(table.rows, 256);
    std::vector<double> spreads(table.columns);
    std::vector<float> values(count);
    for (int j = 0; j < table.columns; ++j) {
        for (std::size_t i = 0; i < count; ++i) values[i] = table.at(i * table.rows / count, j);
        std::ranges::sort(values);
        for (std::size_t i = 1; i < count; ++i) spreads[j] += std::log2(values[i] - values[i - 1] + 0x1p-40);
    }
    return static_cast<int>(std::ranges::max_element(spreads) - spreads.begin());
}

} // namespace

bool NeighborCheck::settle(ExactRow& exact, std::span<const Rank> ranks, std::span<Neighbor> nearest) const {
    std::vector<Candidate> candidates(ranks.size());
    std::ranges::transform(ranks, candidates.begin(), candidateAt);
    const float horizon = candidates.back().cell; // No other row got a lesser cell from the backend.
    for (Candidate& each : candidates) each.cell = exact.mended(each.cell, each.row);
    takeNearest(m_tables, exact, candidates, nearest);
    if (ranks.size() + (m_tables.withItself() ? 1 : 0) >= m_tables.columns()) return true;

    const Candidate& last = candidates[nearest.size() - 1];
    if (last.cell == 0 && m_tables.view().metric != Metric::Dot) return true; // No row is nearer than a duplicate.
    // Narrowing moves a cell by far less than this share of the least trusted one.
    const float mendable = std::max(0.0F, exact.trustedFrom());
    if (horizon < mendable) return last.cell < horizon - mendable * 0x1p-14F;
    if (last.cell != horizon) return last.cell < horizon;
    // The tie may extend to rows beyond the candidates. If the candidates tie in double too, it is accepted as real.
    const auto tied = std::ranges::equal_range(candidates, horizon, {}, &Candidate::cell);
    return tied.front().exact == tied.back().exact;
}

void NeighborCheck::sortSecondTable(Pacer& pacer) {
    if (!m_sorted.empty()) return;
    const RowSource& source = m_tables.secondSource();
    m_sortColumn = mostTellingColumn(m_tables.view().second);
    m_sorted.resize(source.rows);
    parallelFor(source.rows, divideUp(std::size_t{8192}, source.columns), pacer,
                [&](std::size_t begin, std::size_t end) {
                    std::vector<double> values((end - begin) * source.columns);
                    source.read(begin, end - begin, values.data());
                    for (std::size_t row = begin; row < end; ++row)
                        m_sorted[row] = {values[(row - begin) * source.columns + m_sortColumn], row};
                });
    std::size_t comparisons = 0;
    std::ranges::sort(m_sorted, [&](const auto& a, const auto& b) {
        if (++comparisons % (1 << 20) == 0) pacer.poll();
        return a < b;
    });
}

/// One row's search. It moves outwards along the sorted column, until the difference in that column alone is too large.
/// For an outlier that is never so, and therefore it goes in steps, between which the caller can poll.
class NeighborCheck::Walk {
public:
    Walk(const NeighborCheck& check, Unsettled own)
        : m_check(&check),
          m_own(own),
          m_bound(static_cast<float>(signOf(check.m_tables) * own.nearest.back().distance / check.m_tables.unit())) {}

    bool isDone() const { return m_done; }

    /// Measures some more rows, and after the last of them writes the neighbours.
    void step() {
        const PairTables& tables = m_check->m_tables;
        const auto& sorted = m_check->m_sorted;
        ExactRow exact(tables);
        exact.moveTo(m_own.row);
        const double own = exact.values()[m_check->m_sortColumn];
        if (m_below == m_above)
            m_below = m_above = std::ranges::lower_bound(sorted, std::pair(own, std::size_t{0})) - sorted.begin();
        for (std::size_t left = 16 + valuesPerStep / (exact.values().size() + 16); left > 0 && !m_done; --left) {
            const bool up = m_below == 0 ||
                            (m_above < sorted.size() && sorted[m_above].first - own < own - sorted[m_below - 1].first);
            const auto [value, other] = up ? sorted[m_above++] : sorted[--m_below];
            const bool beyond = std::abs(value - own) > reachOf(tables, m_bound);
            if (!beyond && (!tables.withItself() || other != m_own.row)) measure(exact, other);
            m_done = beyond || m_above - m_below == sorted.size();
        }
        // Ties in double all stay, so waiting until the list has doubled keeps the work in proportion to the rows.
        if (m_candidates.size() > 2 * std::max(m_thinnedSize, m_own.nearest.size())) {
            dropLosers(tables, exact, m_candidates, m_own.nearest.size());
            m_thinnedSize = m_candidates.size();
        }
        if (!m_done) return;
        std::vector<Candidate> all = std::move(m_candidates);
        takeNearest(tables, exact, all, m_own.nearest);
    }

private:
    static constexpr std::size_t valuesPerStep = 1 << 15;

    void measure(ExactRow& exact, std::size_t other) {
        const PairTables& tables = m_check->m_tables;
        const float cell = signOf(tables) * exact.mended(plainCell(tables.view(), m_own.row, other), other);
        if (cell > m_bound) return;
        m_candidates.push_back({cell, signOf(tables) * exact.cellWith(other), other});
        m_least.push_back(cell);
        std::ranges::push_heap(m_least);
        if (m_least.size() > m_own.nearest.size()) {
            std::ranges::pop_heap(m_least);
            m_least.pop_back();
        }
        if (m_least.size() == m_own.nearest.size()) m_bound = m_least.front();
    }

    const NeighborCheck* m_check;
    Unsettled m_own;
    float m_bound;                        ///< No neighbour has a greater cell.
    std::size_t m_below = 0, m_above = 0; ///< The places [below, above) of the sorted rows have been visited.
    std::vector<Candidate> m_candidates;
    std::size_t m_thinnedSize = 0;
    std::vector<float> m_least; ///< A heap of the least cells so far.
    bool m_done = false;
};

void NeighborCheck::search(std::span<const Unsettled> rows, Pacer& pacer) {
    if (rows.empty()) return;
    sortSecondTable(pacer);
    // Only a few walks for each thread are under way at a time, since one may gather very many ties.
    const auto most = 8 * static_cast<std::size_t>(threadCount());
    std::vector<Walk> walks;
    for (auto next = rows.begin(); next != rows.end() || !walks.empty();) {
        while (next != rows.end() && walks.size() < most) walks.emplace_back(*this, *next++);
        parallelFor(walks.size(), 1, pacer, [&](std::size_t i, std::size_t) { walks[i].step(); });
        std::erase_if(walks, [](const Walk& walk) { return walk.isDone(); });
    }
}

} // namespace lloyd
