#include "compute/methods/agglomerative/hierarchy.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"

#include <algorithm>

namespace lloyd::agglomerative {

Hierarchy::Hierarchy(std::span<const TreeMerge> merges, std::span<const double> heights, const PointsView& host,
                     Pacer& pacer)
    : branches(host.rows),
      order{Buffer<std::uint32_t>(host.rows), Buffer<std::uint32_t>(host.rows)},
      startedAt(host.rows) {
    struct Node {
        std::uint64_t weight;
        std::uint32_t rows, cluster = 0, start = 0;
    };
    constexpr std::size_t mergeWork = 32;
    const std::size_t count = host.rows;
    Buffer<Node> nodes(merges.size());
    const auto nodeAt = [&](std::size_t node) {
        return node < count ? Node{host.weight(node), 1} : nodes[node - count];
    };
    // Both loops wait mostly for memory, so they fetch the children of a later merge.
    constexpr std::size_t ahead = 16;
    const auto prefetch = [&](std::size_t merge) {
        if (merge >= merges.size()) return;
        for (const std::uint32_t node : {merges[merge].left, merges[merge].right})
            __builtin_prefetch(node < count ? static_cast<const void*>(&order.placeOf[node]) : &nodes[node - count]);
    };
    faultIn(nodes.data(), nodes.size() * sizeof(Node));
    faultIn(branches.data(), branches.size() * sizeof(Branch));
    inPieces(merges.size(), mergeWork, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            prefetch(i + ahead);
            nodes[i] = {merges[i].weight, nodeAt(merges[i].left).rows + nodeAt(merges[i].right).rows};
        }
    });

    const auto place = [&](std::uint32_t node, std::uint32_t cluster, std::uint32_t start) {
        if (node >= count) {
            nodes[node - count].cluster = cluster;
            nodes[node - count].start = start;
        } else {
            order.rowAt[start] = node;
            order.placeOf[node] = start;
            startedAt[start] = cluster;
        }
    };
    const auto root = static_cast<std::uint32_t>(2 * count - 2);
    branches[0] = {0, 0, nodeAt(root).weight, INFINITY};
    place(root, 0, 0);
    inPieces(merges.size(), mergeWork, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cluster = begin + 1; cluster <= end; ++cluster) {
            const std::size_t i = merges.size() - cluster;
            prefetch(i - ahead);
            std::uint32_t heavier = merges[i].left, lighter = merges[i].right;
            if (nodeAt(lighter).weight > nodeAt(heavier).weight) std::swap(heavier, lighter);
            const Node both = nodes[i];
            branches[cluster] = {both.cluster, both.start + nodeAt(heavier).rows, nodeAt(lighter).weight, heights[i]};
            place(heavier, both.cluster, both.start);
            place(lighter, static_cast<std::uint32_t>(cluster), branches[cluster].start);
        }
    });
}

std::size_t Hierarchy::countAt(double height) const {
    return std::partition_point(branches.begin() + 1, branches.begin() + distinct,
                                [&](const Branch& branch) { return branch.height > height; }) -
           branches.begin();
}

std::uint32_t Hierarchy::ownerOf(std::uint32_t cluster, std::size_t count) const {
    while (cluster >= count) cluster = branches[cluster].parent; // Each step at least doubles the weight.
    return cluster;
}

std::vector<double> Hierarchy::sizes(std::size_t count) const {
    std::vector<double> all(count);
    for (std::size_t cluster = 0; cluster < count; ++cluster) {
        all[cluster] = static_cast<double>(branches[cluster].weight);
        if (cluster > 0) all[branches[cluster].parent] -= all[cluster];
    }
    for (double& size : all) size *= weightUnit;
    return all;
}

Labels Hierarchy::labels(std::size_t count, int labelCount, Pacer& pacer) const {
    constexpr std::size_t grain = 1 << 16;
    const Labels byPlace(rows(), labelCount);
    parallelFor(rows(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView out = byPlace.view();
        const std::uint32_t* started = startedAt.data();
        int label = static_cast<int>(ownerOf(started[begin], count)) % labelCount;
        for (std::size_t place = begin; place < end; ++place) {
            if (started[place] < count) label = static_cast<int>(started[place]) % labelCount;
            out.set(place, label);
        }
    });
    Labels byRow(rows(), labelCount);
    parallelFor(rows(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView in = byPlace.view(), out = byRow.view();
        const std::uint32_t* places = order.placeOf.data();
        for (std::size_t row = begin; row < end; ++row) out.set(row, in[places[row]]);
    });
    return byRow;
}

} // namespace lloyd::agglomerative
