#pragma once

#include "compute/neighbors/pairs.h"

// A backend computes cells from coordinates that were narrowed to float32, each to 7 digits of its distance from the
// table's centre. Two rows that lie close together and far from the centre lose most of those digits to cancellation.
// The host therefore "mends" such a cell: it computes the cell again in double, from the original rows.

namespace lloyd {

/// Measures one row of the first table against rows of the second, in double. Each thread needs its own.
class ExactRow {
public:
    explicit ExactRow(const PairTables& tables);

    void moveTo(std::size_t row);

    /// The row's coordinates, as `PairTables::source` gives them.
    std::span<const double> values();

    /// The least backend cell in this row that is precise enough to need no mending.
    float trustedFrom() const { return m_trustedFrom; }

    /// Computes the cell of this row and `column` in double, in the units of a backend's cells.
    double cellWith(std::size_t column);

    /// Returns the final value for a backend's `cell`. The result depends only on the two rows and the tables' units.
    float mended(float cell, std::size_t column);

private:
    const PairTables& m_tables;
    std::size_t m_row = 0;
    float m_trustedFrom = 0;
    bool m_read = false;
    std::vector<double> m_values, m_other;
};

/// Which cells a caller reads. A `PairSummary` reads only those above the diagonal of a table with itself.
enum class CellsRead { All, EachPairOnce };

/// Like `Pairs::forTiles`, but first mends the cells that the caller will read.
void forMendedTiles(Pairs& pairs, const TileSink& sink, Pacer& pacer, CellsRead read = CellsRead::All);

} // namespace lloyd
