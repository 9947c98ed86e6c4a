#pragma once

#include "compute/cuda/kernels/half_rows.h"
#include "compute/neighbors/pair_rules.h"

// The kernels of `neighbor_filter.h`. A *query* is a row of the first table, and a *target* one of the second.

namespace lloyd::cuda {

/// The targets in half precision, shuffled so that the first places are an even sample of all.
struct Targets {
    HalfRows halves;
    float* starts;        ///< By place: where a score starts. See `neighbor_bound.cuh`.
    std::uint32_t* rowAt; ///< By place.
    std::size_t count;
    std::size_t step; ///< Row r has the place r × `step` mod `count`. The two have no common factor.
};

/// For each query of a band, the targets that may yet be among its `wanted` nearest.
struct NeighborLists {
    /// A band is cut in tiles of this many queries, each of which a multiprocessor takes.
    static constexpr std::size_t tileRows = 128;
    /// The most places that one call of `listTargets` can take.
    static constexpr std::size_t mostPlaces = 1 << 26;

    HalfRows halves;
    std::size_t rows;
    unsigned wanted, capacity;
    Rank* entries;   ///< `capacity` for each query: the `rankOf` a score and a place, under `Dot`.
    unsigned* sizes; ///< One above `capacity` means that the filter has given the query up.
    float* floors;   ///< A target with a lower score is ruled out.
    float* squares;  ///< The squared length of the rounded query.
};

/// The first rank of a query that the filter has given up.
constexpr Rank noRank = ~Rank{0};

/// Moves the rounded `rows` of the second table, and their padding, to their places.
void placeTargets(const Queue& queue, const HalfRows& rounded, RowRange rows, const Targets& targets);

/// Empties the lists, once their `halves` are filled.
void startLists(const Queue& queue, const NeighborLists& lists);

/// Lists the targets at the places [begin, end) that reach a query's floor. Both are multiples of
/// `HalfRows::alignment`.
void listTargets(const Queue& queue, const NeighborLists& lists, const Targets& targets, std::size_t begin,
                 std::size_t end);

/// Raises the floors as far as the listed targets allow, and drops those below. Once the lists are `complete`, it gives
/// up the queries for which they may lack a neighbour.
void pruneLists(const Queue& queue, const NeighborLists& lists, const PairView& view, bool complete);

/// Writes the `wanted` least ranks of `count` queries from `first` on, by their exact cells. Query 0 is `bandRow` of
/// the first table.
void rankLists(const Queue& queue, const NeighborLists& lists, const Targets& targets, const PairView& view,
               std::size_t bandRow, std::size_t first, std::size_t count, Rank* ranks);

} // namespace lloyd::cuda
