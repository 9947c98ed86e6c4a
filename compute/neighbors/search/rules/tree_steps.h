#pragma once

#include "compute/neighbors/search/rules/kd_tree.h"

// The rules by which both backends build a `KdTree`.

namespace lloyd {

/// Maps a float to an integer of the same order.
LLOYD_PORTABLE inline std::uint32_t orderedBits(float value) {
    const std::uint32_t bits = floatBits(value);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

/// How widely a sample of the `count` rows spreads in a column. A node is split in the column that spreads most. The
/// mean absolute deviation is used since a few outliers would decide the range. `rows` holds them in its low 32 bits.
template <typename Row>
LLOYD_PORTABLE float spreadOf(const PointsView& points, int column, const Row* rows, std::size_t count) {
    constexpr int samples = 32;
    float values[samples], mean = 0, spread = 0;
    for (int i = 0; i < samples; ++i) {
        values[i] = points.at(static_cast<std::uint32_t>(rows[i * count / samples]), column);
        mean += values[i] / samples;
    }
    for (const float value : values) spread += fabsf(value - mean);
    return spread;
}

/// A step that fills a tree. Its items are independent of each other.
struct TreeStep {
    enum Kind {
        ListRows,   ///< Puts each row at the place of its own number, before they are sorted.
        CopyRows,   ///< An item is a place.
        BoundNodes, ///< An item is a node's index times the columns, plus a column. Its children must be done.
    };

    Kind kind;
    KdTree tree;
    PointsView points;

    LLOYD_PORTABLE void operator()(std::size_t item) const {
        if (kind == ListRows) {
            tree.rows[item] = static_cast<std::uint32_t>(item);
            return;
        }
        if (kind == CopyRows) return copyRow(static_cast<std::uint32_t>(item));
        const auto node = static_cast<std::uint32_t>(item / tree.columns);
        const auto column = static_cast<int>(item % tree.columns);
        if (node >= tree.firstLeaf)
            boundLeaf(node, column);
        else
            boundParent(node, column);
    }

private:
    LLOYD_PORTABLE void copyRow(std::uint32_t place) const {
        const bool real = place < tree.size;
        if (!real) tree.rows[place] = noRow;
        const std::uint32_t row = tree.rows[place];
        if (tree.weights) tree.weights[place] = real ? points.weights[row] : 0;
        float* values = tree.at(place);
        for (int j = 0; j < tree.columns; ++j) values[j * KdTree::leafRows] = real ? points.at(row, j) : INFINITY;
    }

    LLOYD_PORTABLE void boundLeaf(std::uint32_t node, int column) const {
        const std::uint32_t begin = (node - tree.firstLeaf) * KdTree::leafRows;
        const std::uint32_t end = tree.size < begin + KdTree::leafRows ? tree.size : begin + KdTree::leafRows;
        Extent extent{INFINITY, -INFINITY};
        for (std::uint32_t place = begin; place < end; ++place) {
            const float value = tree.at(begin)[column * KdTree::leafRows + (place - begin)];
            extent = {lesser(extent.low, value), greater(extent.high, value)};
        }
        tree.box(node)[column] = extent;
        if (column > 0) return;

        std::uint32_t lowest = noRow, total = 0;
        for (std::uint32_t place = begin; place < end; ++place) {
            lowest = lesser(lowest, tree.rows[place]);
            total += tree.weights ? tree.weights[place] : 1;
        }
        tree.lowestRows[node] = lowest;
        tree.totalWeights[node] = total;
    }

    LLOYD_PORTABLE void boundParent(std::uint32_t node, int column) const {
        const std::uint32_t left = 2 * node, right = left + 1;
        const Extent first = tree.box(left)[column], second = tree.box(right)[column];
        tree.box(node)[column] = {lesser(first.low, second.low), greater(first.high, second.high)};
        if (column > 0) return;
        tree.lowestRows[node] = lesser(tree.lowestRows[left], tree.lowestRows[right]);
        tree.totalWeights[node] = tree.totalWeights[left] + tree.totalWeights[right];
    }
};

} // namespace lloyd
