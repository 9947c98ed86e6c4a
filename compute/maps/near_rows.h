#pragma once

#include "compute/core/random.h"
#include "compute/maps/rules/map_passes.h"

namespace lloyd::maps {

/// How neighbours are searched for: each row among the rows of its `probes` nearest k-means cells.
struct SearchPlan {
    std::size_t cells = 1; ///< With one cell, the search is exact.
    int probes = 1;
    float reach = 1; ///< See `DropFarCells`. With 1, no cell is dropped that could hold a neighbour.

    /// The plan for rows of this size. Nothing else decides it, so that a map is the same on every machine.
    static SearchPlan choose(std::size_t rows, std::size_t columns);

    bool exact() const { return cells == 1; }
};

/// `count` ascending keys for each row, of the nearest other rows that the plan finds. Where it finds fewer, the rest
/// are `noNeighbor`.
Array<NeighborKey> nearRows(MapPasses& passes, const Rows& rows, int count, const SearchPlan& plan, Random random,
                            Pacer& pacer);

} // namespace lloyd::maps
