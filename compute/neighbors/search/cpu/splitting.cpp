#include "compute/neighbors/search/cpu/splitting.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/core/random.h"
#include "compute/neighbors/search/rules/tree_steps.h"

#include <bit>

namespace lloyd::cpu {
namespace {

/// A key has a coordinate in its high half and the row in its low half, so no two are equal.
using Keys = std::span<std::uint64_t>;

/// Moves the `count` least keys to the front. Unlike `std::nth_element`, this quickselect has no branch that depends on
/// the keys, which makes it several times as fast, and it polls.
void selectLeast(Keys keys, std::size_t count, Pacer& pacer) {
    while (count > 0 && count < keys.size()) {
        const std::uint64_t bits = mixBits(keys.size());
        std::uint64_t* drawn[3];
        for (int i = 0; i < 3; ++i) drawn[i] = &keys[(bits >> 16 * i & 0xffffffff) * keys.size() >> 32];
        if (*drawn[1] < *drawn[0]) std::swap(drawn[0], drawn[1]);
        std::swap(*(*drawn[2] < *drawn[0] ? drawn[0] : *drawn[2] < *drawn[1] ? drawn[2] : drawn[1]), keys.back());

        std::size_t below = 0;
        inPieces(keys.size() - 1, 1, pacer, [&](std::size_t begin, std::size_t end) {
            const std::uint64_t pivot = keys.back();
            std::uint64_t *const all = keys.data(), *next = all + below;
            for (std::size_t i = begin; i < end; ++i) {
                const std::uint64_t key = all[i];
                all[i] = *next;
                *next = key;
                next += key < pivot;
            }
            below = next - all;
        });
        std::swap(keys[below], keys.back());
        if (below >= count) {
            keys = keys.first(below);
        } else {
            keys = keys.subspan(below + 1);
            count -= below + 1;
        }
    }
}

/// Splits a node of more than one leaf, and returns how many rows its left child has.
std::size_t splitNode(Keys keys, const PointsView& points, Pacer& pacer) {
    const float* column = points.column(0);
    float widest = 0;
    for (int j = 0; j < points.columns; ++j) {
        const float spread = spreadOf(points, j, keys.data(), keys.size());
        if (spread > widest) column = points.column(j);
        widest = std::max(widest, spread);
    }
    inPieces(keys.size(), 2, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::uint64_t& key : keys.subspan(begin, end - begin)) {
            const auto row = static_cast<std::uint32_t>(key);
            key = std::uint64_t{orderedBits(column[row])} << 32 | row;
        }
    });
    const std::size_t left = std::bit_floor(keys.size() - 1);
    selectLeast(keys, left, pacer);
    return left;
}

void splitSubtree(Keys keys, const PointsView& points, Pacer& pacer) {
    if (keys.size() <= KdTree::leafRows) return;
    const std::size_t left = splitNode(keys, points, pacer);
    splitSubtree(keys.first(left), points, pacer);
    splitSubtree(keys.subspan(left), points, pacer);
}

} // namespace

void splitRows(const KdTree& tree, const PointsView& points, Pacer& pacer) {
    constexpr std::size_t copyGrain = 1 << 16;
    Buffer<std::uint64_t> keys(tree.size);
    parallelFor(tree.size, copyGrain, pacer, [&](std::size_t begin, std::size_t end) {
        std::copy(tree.rows + begin, tree.rows + end, &keys[begin]);
    });

    // A node that takes longer than a slice is split on this thread, which can poll. A small one is finished at once.
    constexpr std::size_t mostRowsInSlice = 1 << 20;
    const std::size_t subtreeRows = std::max<std::size_t>(2 * KdTree::leafRows, (1 << 16) / (tree.columns + 6));
    for (std::size_t rows = std::size_t{tree.firstLeaf} * KdTree::leafRows;; rows /= 2) {
        const auto split = [&](std::size_t index, Pacer& own) {
            const Keys node(&keys[index * rows], std::min(rows, tree.size - index * rows));
            if (rows <= subtreeRows)
                splitSubtree(node, points, own);
            else if (node.size() > rows / 2)
                splitNode(node, points, own);
        };
        const std::size_t nodes = divideUp(tree.size, rows);
        if (rows > mostRowsInSlice) {
            for (std::size_t index = 0; index < nodes; ++index) split(index, pacer);
            continue;
        }
        parallelFor(nodes, 1, pacer, [&](std::size_t index, std::size_t) {
            Pacer unwatched;
            split(index, unwatched);
        });
        if (rows <= subtreeRows) break;
    }

    parallelFor(tree.size, copyGrain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place)
            tree.rows[place] = static_cast<std::uint32_t>(keys[place]);
    });
}

} // namespace lloyd::cpu
