#pragma once

#include "compute/neighbors/exact_row.h"

namespace lloyd {

/// Makes a row's neighbours right where float32 could not tell: see `exact_row.h`. They are ordered by their mended
/// cells, then by their cells in double, and then by row.
class NeighborCheck {
public:
    /// How many candidates `settle` wants beyond the neighbours, to see what lies just behind them.
    static constexpr std::size_t spare = 3;

    explicit NeighborCheck(const PairTables& tables) : m_tables(tables) {}

    /// Writes a row's nearest to `nearest`, from the least ranks that a backend found, which are sorted. Returns false
    /// if other rows may be nearer, so that the row needs `search`. `exact` must be at that row.
    bool settle(ExactRow& exact, std::span<const Rank> ranks, std::span<Neighbor> nearest) const;

    /// Sorts the second table, once. Call it before `search`, which any number of threads may then call.
    void prepareSearch(Pacer& pacer);

    /// Replaces what `settle` wrote for `row` with the nearest of all rows.
    void search(ExactRow& exact, std::size_t row, std::span<Neighbor> nearest) const;

private:
    const PairTables& m_tables;
    int m_sortColumn = 0;
    std::vector<std::pair<double, std::size_t>>
        m_sorted; ///< Each row of the second table, by its value in that column.
};

} // namespace lloyd
