#include "compute/methods/agglomerative/cpu/searches.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/methods/agglomerative/cpu/ward_loops.h"
#include "compute/methods/agglomerative/rules/ward_query.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace lloyd::agglomerative {
namespace {

/// A `WardTree` with its memory.
struct StoredTree : WardTree {
    StoredTree(int columnCount, Buffer<double> rowMajor, Buffer<std::uint64_t> slotTags)
        : WardTree(slotTags.size(), columnCount),
          ownCentroids(std::move(rowMajor)),
          ownTags(std::move(slotTags)),
          ownBounds(boundCount()) {
        centroids = ownCentroids.data();
        tags = ownTags.data();
        bounds = ownBounds.data();
        // Only the last group of a level has padding.
        for (int level = 0; level <= top; ++level)
            std::fill(lows(level, nodes(level + 1) - 1), bounds + levelStarts[level + 1], NAN);
    }

    Buffer<double> ownCentroids;
    Buffer<std::uint64_t> ownTags;
    Buffer<float> ownBounds;
};

class CpuWardSearch : public PartnerSearch {
public:
    CpuWardSearch(const Leaves& leaves, Pacer& pacer)
        : m_tree(leaves.points.columns, leaves.centroids(pacer), leaves.tags(pacer)) {
        forValues(m_tree.slots, 1, pacer,
                  [&](std::size_t slot, int j) { m_tree.set(slot, j, m_tree.centroid(slot)[j]); });
        refit(allGroups(), pacer);
    }

    void findPartners(std::span<const std::uint32_t> slots, Candidate* partners, Pacer& pacer) override {
        // With few columns the boxes rule out nearly all slots, and with many they may rule out none.
        const std::size_t grain = m_tree.columns <= 4 ? 16 * packetSize : packetSize;
        parallelFor(slots.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
            cpu::findWardPartners(m_tree, slots.subspan(begin, end - begin), partners + begin);
        });
    }

    void merge(std::span<const MergingPair> pairs, Pacer& pacer) override {
        forValues(pairs.size(), 1, pacer, [&](std::size_t i, int j) { m_tree.merge(pairs[i], j); });
        if (2 * pairs.size() > m_tree.nodes(1)) return refit(allGroups(), pacer);
        std::vector<std::uint32_t> groups;
        for (const MergingPair& pair : pairs)
            groups.insert(groups.end(), {pair.kept / WardTree::groupSize, pair.gone / WardTree::groupSize});
        std::ranges::sort(groups);
        refit(std::move(groups), pacer);
    }

    void pack(std::span<const std::uint32_t> occupied, Pacer& pacer) override {
        StoredTree packed(m_tree.columns, Buffer<double>(occupied.size() * m_tree.width()),
                          Buffer<std::uint64_t>(occupied.size()));
        forValues(occupied.size(), 1, pacer, [&](std::size_t i, int j) { packed.take(i, j, m_tree, occupied[i]); });
        m_tree = std::move(packed);
        refit(allGroups(), pacer);
    }

private:
    /// Calls `body(item, j)` for each value of `count` items. A call reads about `reads` numbers.
    void forValues(std::size_t count, int reads, Pacer& pacer, const auto& body) const {
        const int width = m_tree.width();
        parallelFor(count, divideUp(1 << 15, width * reads), pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t item = begin; item < end; ++item)
                for (int j = 0; j < width; ++j) body(item, j);
        });
    }

    std::vector<std::uint32_t> allGroups() const {
        std::vector<std::uint32_t> groups(m_tree.nodes(1));
        std::iota(groups.begin(), groups.end(), 0);
        return groups;
    }

    /// Refits these nodes of level 1, which are in ascending order, and all the nodes above them.
    void refit(std::vector<std::uint32_t> nodes, Pacer& pacer) const {
        for (int level = 1; level <= m_tree.top; ++level) {
            nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
            forValues(nodes.size(), WardTree::groupSize, pacer,
                      [&](std::size_t i, int j) { m_tree.refit(level, nodes[i], j); });
            for (std::uint32_t& node : nodes) node /= WardTree::groupSize;
        }
    }

    StoredTree m_tree;
};

} // namespace

std::unique_ptr<PartnerSearch> makeCpuWardSearch(const Leaves& leaves, Pacer& pacer) {
    // Packing needs room for a second, smaller tree.
    requireHostMemory(2.0 * static_cast<double>(WardTree(leaves.size(), leaves.points.columns).bytes()),
                      "the centroids of " + counted(leaves.size(), "cluster"));
    return std::make_unique<CpuWardSearch>(leaves, pacer);
}

} // namespace lloyd::agglomerative
