#pragma once

#include "compute/neighbors/pairs.h"

namespace lloyd {

/// Takes the neighbours of some consecutive rows, in the user's units.
using NeighborSink = std::function<void(std::size_t firstRow, std::span<const Neighbor> neighbors)>;

/// How many rows could be a row's neighbours.
inline std::size_t mostNeighbors(const PairTables& tables) {
    return tables.columns() - (tables.withItself() ? 1 : 0);
}

/// Throws an `Error` unless each row can have this many.
void checkNeighborCount(const PairTables& tables, std::size_t count);

/// As the public `nearestNeighbors`, band by band and so in little memory.
void findNeighbors(Pairs& pairs, std::size_t count, const NeighborSink& sink, Pacer& pacer);

std::vector<Neighbor> allNeighbors(Pairs& pairs, std::size_t count, Pacer& pacer);

} // namespace lloyd
