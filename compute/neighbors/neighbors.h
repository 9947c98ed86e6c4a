#pragma once

#include "compute/neighbors/pairs.h"

namespace lloyd {

/// Takes the neighbours of some consecutive rows, in the user's units.
using NeighborSink = std::function<void(std::size_t firstRow, std::span<const Neighbor> neighbors)>;

/// Returns the number of rows that can be neighbours of a row.
inline std::size_t mostNeighbors(const PairTables& tables) {
    return tables.columns() - (tables.withItself() ? 1 : 0);
}

/// Throws an `Error` unless each row can have `count` neighbours.
void checkNeighborCount(const PairTables& tables, std::size_t count);

/// Like the public `nearestNeighbors`, but sends the results band by band, and so needs little memory.
void findNeighbors(Pairs& pairs, std::size_t count, const NeighborSink& sink, Pacer& pacer);

std::vector<Neighbor> allNeighbors(Pairs& pairs, std::size_t count, Pacer& pacer);

} // namespace lloyd
