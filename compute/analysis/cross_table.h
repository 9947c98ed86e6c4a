#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"

#include <optional>
#include <span>

namespace lloyd {

/// How many rows of each category fall in each cluster.
class CrossTable {
public:
    /// `codes` has a category from 0 for each of `labels`, or -1 for a row that has none and is not counted. Throws an
    /// `Error` if the table would not fit in memory.
    CrossTable(const Labels& labels, int clusters, std::span<const std::int32_t> codes, int categories, Pacer& pacer);

    int clusters() const { return static_cast<int>(m_clusterTotals.size()); }
    int categories() const { return static_cast<int>(m_categoryTotals.size()); }

    std::uint64_t count(int cluster, int category) const { return m_counts[indexOf(cluster, category)]; }
    std::uint64_t clusterTotal(int cluster) const { return m_clusterTotals[cluster]; }
    std::uint64_t categoryTotal(int category) const { return m_categoryTotals[category]; }
    std::uint64_t total() const { return m_total; }

    /// Hubert and Arabie's measure of agreement: 1 where clusters and categories group the rows alike, and about 0 by
    /// chance. Nothing for fewer than two rows.
    std::optional<double> adjustedRandIndex() const;

private:
    std::size_t indexOf(int cluster, int category) const { return cluster * m_categoryTotals.size() + category; }

    std::vector<std::uint64_t> m_counts, m_clusterTotals, m_categoryTotals;
    std::uint64_t m_total = 0;
};

} // namespace lloyd
