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

constexpr std::uint16_t noCell = 0xffff;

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

/// Writes one entry of the square matrix of distances between the cells' centres.
struct MeasureCenters {
    const float* centers;
    std::size_t count;
    int pitch;
    float* distances;

    LLOYD_PORTABLE void operator()(std::size_t item) const {
        const float *a = centers + item / count * pitch, *b = centers + item % count * pitch;
        float sum = 0;
        for (int j = 0; j < pitch; ++j) sum = fmaf(a[j] - b[j], a[j] - b[j], sum);
        distances[item] = sqrtf(sum);
    }
};

/// Replaces by `noCell` those of a row's nearest cells that are not worth a visit: the plane that parts them from its
/// own cell is farther away than `reach` times the last neighbour that the row has found there.
struct DropFarCells {
    NameCells near;
    const float* centerDistances; ///< From `MeasureCenters`.
    std::size_t centers;
    const NeighborKey* neighbors;
    int neighborCount;
    float reach;

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        const NeighborKey* list = near.lists + row * near.count;
        const float limit = reach * sqrtf(squaredDistanceOf(neighbors[(row + 1) * neighborCount - 1]));
        const float* fromHome = centerDistances + near.cells[row] * centers;
        for (int i = 1; i < near.count; ++i) {
            std::uint16_t& cell = near.cells[i * near.rows + row];
            if (squaredDistanceOf(list[i]) - squaredDistanceOf(list[0]) > 2 * fromHome[cell] * limit) cell = noCell;
        }
    }
};

} // namespace lloyd::maps
