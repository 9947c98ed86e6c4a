#include "compute/neighbors/search/tree_building.h"

#include "compute/core/pieces.h"
#include "compute/core/text.h"

#include <bit>

namespace lloyd {

BuiltTree buildTree(SearchPasses& passes, const PointsView& points, std::span<const std::uint8_t> marked,
                    Pacer& pacer) {
    constexpr std::size_t mostRows = 2'000'000'000; // A place must stay below `noRow`.
    if (points.rows > mostRows)
        throw Error("The data has " + counted(points.rows, "row") + "; the limit for a search for neighbours is " +
                    grouped(mostRows) + ".");
    BuiltTree built;
    KdTree& tree = built.tree;
    Buffer<std::uint32_t> rows(marked.size());
    inPieces(marked.size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            rows[tree.size] = static_cast<std::uint32_t>(row);
            tree.size += marked[row] != 0;
        }
    });
    if (marked.empty()) tree.size = static_cast<std::uint32_t>(points.rows);
    if (tree.size == 0) return built;

    tree.firstLeaf = std::bit_ceil(tree.leaves());
    tree.columns = points.columns;
    const std::size_t columns = points.columns, places = roundUp(tree.size, KdTree::leafRows);
    const std::size_t nodes = 2 * std::size_t{tree.firstLeaf};
    built.arrays.allocate(passes, tree.rows, places);
    if (marked.empty())
        passes.run(TreeStep{TreeStep::ListRows, tree, points}, 0, tree.size, 1, pacer);
    else
        passes.upload(rows.data(), tree.rows, tree.size * sizeof(std::uint32_t), pacer);
    passes.split(tree, points, pacer);

    built.arrays.allocate(passes, tree.values, places * columns);
    if (points.weights) built.arrays.allocate(passes, tree.weights, places);
    built.arrays.allocate(passes, tree.boxes, nodes * columns);
    built.arrays.allocate(passes, tree.lowestRows, nodes);
    built.arrays.allocate(passes, tree.totalWeights, nodes);
    passes.run(TreeStep{TreeStep::CopyRows, tree, points}, 0, places, 4 * tree.columns, pacer);
    for (std::size_t first = tree.firstLeaf; first > 0; first /= 2)
        passes.run(TreeStep{TreeStep::BoundNodes, tree, points}, first * columns, 2 * first * columns, KdTree::leafRows,
                   pacer);
    return built;
}

std::size_t treeBytes(std::size_t rows, std::size_t columns) {
    // The boxes take up to a quarter as much as the values. The rest is the rows, their weights and the sorts' keys.
    return roundUp(rows, KdTree::leafRows) * (5 * columns + 32);
}

} // namespace lloyd
