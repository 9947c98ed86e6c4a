#pragma once

#include "compute/core/float_bits.h"
#include "compute/data/points_view.h"
#include "compute/neighbors/search/rules/results.h"

namespace lloyd {

/// These stand in for `std::min` and `std::max`, which a kernel cannot call.
template <typename T>
LLOYD_PORTABLE T lesser(T a, T b) {
    return b < a ? b : a;
}

template <typename T>
LLOYD_PORTABLE T greater(T a, T b) {
    return a < b ? b : a;
}

LLOYD_PORTABLE inline float floatOfBits(std::uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

struct alignas(8) Extent {
    float low, high;
};

/// A k-d tree, all in host memory or all in device memory. Its rows are sorted so that each node holds consecutive
/// *places*. Node 1 is the root, and node i has the children 2i and 2i + 1. All leaves are at one depth, and are filled
/// from the left, so the last nodes of a level may be empty. The backends' trees may differ in the order of the rows.
struct KdTree {
    static constexpr std::uint32_t leafRows = 32;

    std::uint32_t size = 0;      ///< The number of rows.
    std::uint32_t firstLeaf = 1; ///< The node of leaf 0: a power of two, and the number of leaves with the empty ones.
    int columns = 0;

    // These have an entry for each place, up to the end of the last leaf that has any rows.
    float* values = nullptr;          ///< See `at`. Infinite past `size`.
    std::uint32_t* rows = nullptr;    ///< `noRow` past `size`.
    std::uint32_t* weights = nullptr; ///< Null where every weight is 1, and otherwise 0 past `size`.

    // These have an entry for each node.
    Extent* boxes = nullptr;             ///< See `box`. An empty node's box is infinitely far from everything.
    std::uint32_t* lowestRows = nullptr; ///< `noRow` for an empty node.
    std::uint64_t* totalWeights = nullptr;

    /// The number of leaves that have rows.
    LLOYD_PORTABLE std::uint32_t leaves() const { return (size + leafRows - 1) / leafRows; }

    /// A place's first coordinate. The others follow `leafRows` apart, so a leaf's column is contiguous.
    LLOYD_PORTABLE float* at(std::uint32_t place) const {
        return values + std::size_t{place / leafRows} * columns * leafRows + place % leafRows;
    }

    /// The node's extent in each column.
    LLOYD_PORTABLE Extent* box(std::uint32_t node) const { return boxes + std::size_t{node} * columns; }

    LLOYD_PORTABLE float squaredDistance(std::uint32_t place, std::uint32_t other) const {
        const float *from = at(place), *to = at(other);
        float sum = 0;
        for (int j = 0; j < columns; ++j) {
            const float difference = from[j * leafRows] - to[j * leafRows];
            sum = fmaf(difference, difference, sum);
        }
        return sum;
    }
};

/// A position in a depth-first walk over a `KdTree`. It needs no stack, so a walk can be put aside and resumed.
struct TreeWalk {
    std::uint32_t node = 1;
    std::uint32_t pending = 0; ///< Bit i is set if the sibling of the ancestor i levels up is still to be visited.

    LLOYD_PORTABLE void descend(bool right, bool siblingLater) {
        node = 2 * node + right;
        pending = 2 * pending + siblingLater;
    }

    /// Moves to the next pending node, or returns false if there is none.
    LLOYD_PORTABLE bool skip() {
        if (pending == 0) return false;
#ifdef __CUDA_ARCH__
        const int levels = __ffs(static_cast<int>(pending)) - 1;
#else
        const int levels = __builtin_ctz(pending);
#endif
        node = (node >> levels) ^ 1;
        pending = (pending >> levels) ^ 1;
        return true;
    }
};

} // namespace lloyd
