#pragma once

#include "compute/neighbors/exact_row.h"

namespace lloyd {

/// Corrects a row's neighbours where float32 could not order them: see `exact_row.h`. Neighbours are ordered by their
/// mended cells, then by their cells in double, and then by row.
class NeighborCheck {
public:
    /// The number of extra candidates that `settle` needs, to see how close the next rows are.
    static constexpr std::size_t spare = 3;

    explicit NeighborCheck(const PairTables& tables) : m_tables(tables) {}

    /// Writes a row's neighbours to `nearest`, from the sorted least `ranks` that a backend found. Returns false if
    /// other rows may be nearer, in which case the row needs `search`. `exact` must be positioned at that row.
    bool settle(ExactRow& exact, std::span<const Rank> ranks, std::span<Neighbor> nearest) const;

    /// A row of the first table, and what `settle` wrote for it.
    struct Unsettled {
        std::size_t row;
        std::span<Neighbor> nearest;
    };

    /// Replaces the neighbours of each of `rows` with the nearest of all rows.
    void search(std::span<const Unsettled> rows, Pacer& pacer);

private:
    class Walk;

    /// Fills `m_sorted`, once.
    void sortSecondTable(Pacer& pacer);

    const PairTables& m_tables;
    int m_sortColumn = 0;
    std::vector<std::pair<double, std::size_t>>
        m_sorted; ///< The second table's rows, sorted by their value in `m_sortColumn`.
};

} // namespace lloyd
