#include "compute/neighbors/search/single_linkage.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"

namespace lloyd {
namespace {

/// A row's entry in a union-find. The loop waits mostly for memory, so an entry is kept small.
struct Entry {
    std::int32_t parent; ///< At a root, the negated number of its rows.
    std::uint32_t node;  ///< At a root, the node of the hierarchy that holds those rows.
};

std::uint32_t findRoot(Entry* entries, std::uint32_t row) {
    std::uint32_t root = row;
    while (entries[root].parent >= 0) root = entries[root].parent;
    while (row != root) row = std::exchange(entries[row].parent, static_cast<std::int32_t>(root));
    return root;
}

} // namespace

Buffer<TreeMerge> singleLinkage(std::span<const TreeEdge> edges, std::size_t rows,
                                std::span<const std::uint32_t> weights, Pacer& pacer) {
    Buffer<Entry> entries(rows);
    parallelFor(rows, 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) entries[row] = {-1, static_cast<std::uint32_t>(row)};
    });
    Buffer<TreeMerge> merges(edges.size());
    faultIn(merges.data(), merges.size() * sizeof(TreeMerge));
    const auto weightOf = [&](Entry root) -> std::uint64_t {
        if (weights.empty()) return -root.parent;
        return root.node < rows ? weights[root.node] : merges[root.node - rows].weight;
    };

    inPieces(edges.size(), 8, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            // The entries of later edges are fetched ahead, and then their parents' entries.
            constexpr std::size_t ahead = 16;
            if (i + 2 * ahead < edges.size()) {
                for (const std::uint32_t row : {edges[i + 2 * ahead].low, edges[i + 2 * ahead].high})
                    __builtin_prefetch(&entries[row]);
                for (const std::uint32_t row : {edges[i + ahead].low, edges[i + ahead].high})
                    __builtin_prefetch(&entries[std::max(0, entries[row].parent)]);
            }
            const std::uint32_t low = findRoot(entries.data(), edges[i].low);
            const std::uint32_t high = findRoot(entries.data(), edges[i].high);
            const Entry left = entries[low], right = entries[high];
            merges[i] = {left.node, right.node, weightOf(left) + weightOf(right)};

            const std::uint32_t larger = left.parent <= right.parent ? low : high;
            entries[low ^ high ^ larger].parent = static_cast<std::int32_t>(larger);
            entries[larger] = {left.parent + right.parent, static_cast<std::uint32_t>(rows + i)};
        }
    });
    return merges;
}

} // namespace lloyd
