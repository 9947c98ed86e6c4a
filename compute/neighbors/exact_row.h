#pragma once

#include "compute/neighbors/pairs.h"

// A backend computes cells from coordinates that were narrowed to float32, each to 7 digits of its distance from the
// table's centre. Two rows that lie close together and far from the centre lose most of those digits when they are
// subtracted. The host therefore computes such a pair's cell again in double, from the rows as they were given.

namespace lloyd {

/// Measures one row of the first table against rows of the second, in double. Each thread needs its own.
class ExactRow {
public:
    explicit ExactRow(const PairTables& tables);

    void moveTo(std::size_t row);

    /// The row's coordinates, as `PairTables::source` gives them.
    std::span<const double> values();

    /// A backend's cells from this value on have kept their digits.
    float trustedFrom() const { return m_trustedFrom; }

    /// In the units of a backend's cells.
    double cellWith(std::size_t column);

    /// The cell that the user gets where a backend gave `cell`. It depends on the two rows and the tables' units alone.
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

/// As `Pairs::forTiles`, with the cells that are read mended.
void forMendedTiles(Pairs& pairs, const TileSink& sink, Pacer& pacer, CellsRead read = CellsRead::All);

} // namespace lloyd
