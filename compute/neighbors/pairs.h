#pragma once

#include "compute/neighbors/pair_tables.h"
#include "compute/neighbors/tiling.h"

namespace lloyd {

/// Sinks run on the calling thread, in the order of a `Tiling`. Their spans are valid only during the call.
using TileSink = std::function<void(const Tile&, std::span<const float> cells)>;
using RankSink = std::function<void(const Tile&, std::span<const Rank> ranks)>;

/// Storage for a whole matrix, so that a benchmark can time its computation alone.
class WholeMatrix {
public:
    virtual ~WholeMatrix() = default;

    /// Computes the matrix into the backend's own memory.
    virtual void compute(Pacer& pacer) = 0;

    /// Computes the matrix into host memory. A GPU downloads finished tiles while it computes later ones.
    virtual void computeToHost(Pacer& pacer) = 0;

    /// Returns the result of the latest `compute` or `computeToHost`.
    virtual std::span<const float> cells(Pacer& pacer) = 0;
};

/// The tables of a distance matrix, held where the backend computes. `pair_rules.h` defines the cells.
class Pairs {
public:
    explicit Pairs(const PairTables& tables) : m_tables(tables) {}
    virtual ~Pairs() = default;

    const PairTables& tables() const { return m_tables; }

    /// Sends all cells in row-major order. A tile is whole rows, or part of one. Its cells lie in scratch memory,
    /// where `forMendedTiles` corrects them before a user sees them.
    virtual void forTiles(const TileSink& sink, Pacer& pacer) = 0;

    /// Sends, for each row of each tile, the `count` least ranks in no order, or all if the tile has fewer columns.
    virtual void forLeastRanks(std::size_t count, const RankSink& sink, Pacer& pacer) = 0;

    /// Throws an `Error` if there is no room.
    virtual std::unique_ptr<WholeMatrix> makeWhole() = 0;

private:
    const PairTables& m_tables;
};

} // namespace lloyd
