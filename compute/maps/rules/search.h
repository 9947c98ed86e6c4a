#pragma once

#include "compute/maps/rules/arithmetic.h"

namespace lloyd::maps {

/// A candidate's place in the order of a query's neighbours. The high word is its squared distance, summed as by
/// `PointsView::squaredDistance`. The low word is its row, scrambled by the query's, so that equal rows do not all
/// choose the same few neighbours. The least keys do not depend on the order in which candidates are tried.
using NeighborKey = std::uint64_t;
constexpr NeighborKey noNeighbor = 0x7f800000ffffffff; ///< It has an infinite distance.

LLOYD_PORTABLE inline NeighborKey keyOf(float squaredDistance, std::uint32_t query, std::uint32_t candidate) {
    return NeighborKey{floatBits(squaredDistance)} << 32 | (candidate ^ scrambled(query));
}

LLOYD_PORTABLE inline float squaredDistanceOf(NeighborKey key) {
    return floatWithBits(static_cast<std::uint32_t>(key >> 32));
}

LLOYD_PORTABLE inline std::uint32_t candidateOf(NeighborKey key, std::uint32_t query) {
    return static_cast<std::uint32_t>(key) ^ scrambled(query);
}

/// Compares up to `mostQueries` queries with a range of candidates. Neither range is empty.
struct SearchTile {
    static constexpr std::uint32_t mostQueries = 64;
    std::uint32_t firstQuery, queries, firstCandidate, candidates;
};

/// Rows in some order, to which the ranges of a `SearchTile` refer.
struct OrderedRows {
    const float* rows;
    const std::uint32_t* order = nullptr; ///< Null for the order in which they are stored.

    LLOYD_PORTABLE std::uint32_t rowAt(std::uint32_t place) const { return order ? order[place] : place; }
};

/// Merges candidates into the queries' lists. Among the same rows, a row is not its own candidate.
struct SearchJob {
    OrderedRows queries, candidates;
    int pitch;
    NeighborKey* lists; ///< `count` ascending keys for each row of the queries.
    int count;

    LLOYD_PORTABLE bool allows(std::uint32_t query, std::uint32_t candidate) const {
        return query != candidate || queries.rows != candidates.rows;
    }
};

/// Sets a word of an array.
struct FillWords {
    std::uint64_t* words;
    std::uint64_t value;

    LLOYD_PORTABLE void operator()(std::size_t item) const { words[item] = value; }
};

/// Turns a row's list of nearest cells into their numbers: first every row's nearest, then every row's second nearest.
struct NameCells {
    const NeighborKey* lists;
    int count;
    std::size_t rows;
    std::uint16_t* cells;

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        for (int i = 0; i < count; ++i)
            cells[i * rows + row] =
                static_cast<std::uint16_t>(candidateOf(lists[row * count + i], static_cast<std::uint32_t>(row)));
    }
};

} // namespace lloyd::maps
