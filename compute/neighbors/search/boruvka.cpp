#include "compute/neighbors/search/boruvka.h"

namespace lloyd {
namespace {

/// Leaves an edge at every place but one, which keeps an edge of infinite length.
void joinAll(SearchPasses& passes, const KdTree& tree, TreeEdge* edges, std::span<const float> cores, Pacer& pacer) {
    const std::size_t places = roundUp(tree.size, KdTree::leafRows);
    SearchArrays arrays;
    Forest forest{.edges = edges};
    arrays.allocate(passes, forest.cores, places);
    arrays.allocate(passes, forest.components, places);
    arrays.allocate(passes, forest.links, places);
    arrays.allocate(passes, forest.leastEdges, places);
    arrays.allocate(passes, forest.winners, places);
    arrays.allocate(passes, forest.parents, places);
    arrays.allocate(passes, forest.nodes, 2 * std::size_t{tree.firstLeaf});
    float* rowCores = nullptr;
    if (!cores.empty()) {
        arrays.allocate(passes, rowCores, cores.size());
        passes.upload(cores.data(), rowCores, cores.size_bytes(), pacer);
    }

    const auto run = [&](ForestStep::Kind kind, std::size_t begin, std::size_t end, int reads) {
        passes.run(ForestStep{kind, tree, forest, rowCores}, begin, end, reads, pacer);
    };
    constexpr int fewReads = 8;
    run(ForestStep::Start, 0, places, fewReads);
    while (true) {
        for (std::size_t first = tree.firstLeaf; first > 0; first /= 2)
            run(ForestStep::Summarize, first, 2 * first, KdTree::leafRows);
        Forest::Node root{};
        passes.download(forest.nodes + 1, &root, sizeof root, pacer);
        if (root.component != noRow) return;

        run(ForestStep::Bound, 0, tree.size, fewReads + tree.columns);
        passes.search(NearestJob{tree, tree, forest}, pacer);
        for (const auto kind : {ForestStep::Claim, ForestStep::Join, ForestStep::Relabel})
            run(kind, 0, tree.size, fewReads);
    }
}

} // namespace

Buffer<TreeEdge> growSpanningTree(SearchPasses& passes, const KdTree& tree, std::size_t rows,
                                  std::span<const float> cores, Pacer& pacer) {
    if (tree.size < 2) return {};
    SearchArrays arrays;
    TreeEdge* edges = nullptr;
    arrays.allocate(passes, edges, roundUp(tree.size, KdTree::leafRows));
    joinAll(passes, tree, edges, cores, pacer);
    passes.sort(edges, tree.size, rows, pacer);
    Buffer<TreeEdge> sorted(tree.size - 1);
    passes.download(edges, sorted.data(), sorted.size() * sizeof(TreeEdge), pacer);
    return sorted;
}

} // namespace lloyd
