#include "compute/analysis/cross_table.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

namespace lloyd {
namespace {

std::uint64_t pairsOf(std::uint64_t rows) {
    return rows < 2 ? 0 : rows * (rows - 1) / 2;
}

std::uint64_t pairsWithin(std::span<const std::uint64_t> groups) {
    std::uint64_t pairs = 0;
    for (const std::uint64_t rows : groups) pairs += pairsOf(rows);
    return pairs;
}

} // namespace

CrossTable::CrossTable(const Labels& labels, int clusters, std::span<const std::int32_t> codes, int categories,
                       Pacer& pacer)
    : m_clusterTotals(clusters), m_categoryTotals(categories) {
    constexpr std::size_t rowsPerPoll = 1 << 20;
    const std::size_t cells = m_clusterTotals.size() * m_categoryTotals.size();
    requireHostMemory(static_cast<double>(cells * sizeof(std::uint64_t)),
                      "a cross-table of " + counted(clusters, "cluster") + " by " + counted(categories, "value"));
    m_counts.resize(cells);
    for (std::size_t row = 0; row < codes.size(); ++row) {
        if (row % rowsPerPoll == 0) pacer.poll();
        if (codes[row] < 0) continue;
        ++m_counts[indexOf(labels[row], codes[row])];
        ++m_clusterTotals[labels[row]];
        ++m_categoryTotals[codes[row]];
        ++m_total;
    }
}

std::optional<double> CrossTable::adjustedRandIndex() const {
    if (m_total < 2) return {};
    // Each pair of rows is together in both groupings, in one of them, or in neither.
    const std::uint64_t together = pairsWithin(m_counts), inCluster = pairsWithin(m_clusterTotals);
    const std::uint64_t categoryOnly = pairsWithin(m_categoryTotals) - together;
    if (inCluster == together && categoryOnly == 0) return 1;
    const auto both = static_cast<double>(together), first = static_cast<double>(inCluster - together);
    const auto second = static_cast<double>(categoryOnly);
    const auto neither = static_cast<double>(pairsOf(m_total) - inCluster - categoryOnly);
    return 2 * (both * neither - first * second) /
           ((both + first) * (first + neither) + (both + second) * (second + neither));
}

} // namespace lloyd
