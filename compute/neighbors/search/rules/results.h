#pragma once

#include <cmath>
#include <cstdint>

namespace lloyd {

/// It is above every row, and fits a signed integer.
constexpr std::uint32_t noRow = 0x7fffffff;

/// An edge of a spanning tree. Edges are ordered by length and then by their rows, which makes the tree unique.
struct TreeEdge {
    float squaredLength;
    std::uint32_t low, high; ///< The rows that it joins, the lower one first.

    bool operator==(const TreeEdge&) const = default;
};

struct NearestRow {
    float squaredDistance = INFINITY;
    std::uint32_t row = noRow;

    bool operator==(const NearestRow&) const = default;
};

} // namespace lloyd
