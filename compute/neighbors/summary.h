#pragma once

#include "compute/neighbors/pairs.h"

namespace lloyd {

/// Gathers the extremes and the sum of a matrix from its tiles, with the same bits however it is tiled. For a table
/// with itself it takes each pair i < j once, and leaves the diagonal out.
class PairSummary {
public:
    /// An extreme value, in user units, and the first cell that has it.
    struct Extreme {
        double value;
        std::size_t row = 0, column = 0;
    };

    explicit PairSummary(const PairTables& tables) : m_withItself(tables.withItself()), m_unit(tables.unit()) {}

    /// Takes the tiles of `Pairs::forTiles`, in order.
    void add(const Tile& tile, std::span<const float> cells);

    std::uint64_t pairs = 0; ///< If this is 0, the other fields are meaningless.
    double sum = 0;
    Extreme least{INFINITY}, greatest{-INFINITY};

private:
    bool m_withItself;
    double m_unit;
};

} // namespace lloyd
