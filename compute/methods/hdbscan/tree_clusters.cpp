#include "compute/methods/hdbscan/tree_clusters.h"

#include "compute/core/parallel.h"
#include "compute/neighbors/search/neighbor_search.h"

#include <algorithm>
#include <numeric>

namespace lloyd::hdbscan {
namespace {

constexpr std::size_t rowsPerGrain = 1 << 15;

/// Reads rows' labels and strengths off the places where they leave the tree.
class ExitReader {
public:
    ExitReader(const CondensedTree& tree, const Cut& cut)
        : m_labels(cut.labelsOfBranches(tree)), m_limit(cut.limit), m_noise(static_cast<int>(cut.clusters.size())) {
        for (const Cut::Cluster& cluster : cut.clusters) m_bottoms.push_back(tree.branches[cluster.branch].bottom);
    }

    int label(Exit exit) const { return exit.level < m_limit ? m_labels[exit.branch] : m_noise; }

    /// The distance at which the cluster ends, over that at which the row leaves it.
    float strength(Exit exit) const {
        const int cluster = label(exit);
        if (cluster == m_noise) return 0;
        return exit.level <= m_bottoms[cluster] ? 1 : std::sqrt(m_bottoms[cluster] / exit.level);
    }

    Labels labels(std::span<const Exit> exits, Pacer& pacer) const {
        Labels all(exits.size(), m_noise + 1);
        parallelFor(exits.size(), rowsPerGrain, pacer, [&, out = all.view()](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) out.set(row, label(exits[row]));
        });
        return all;
    }

    Strengths strengths(std::span<const Exit> exits, Pacer& pacer) const {
        Strengths all{"strength", Buffer<float>(exits.size())};
        parallelFor(exits.size(), rowsPerGrain, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) all.values[row] = strength(exits[row]);
        });
        return all;
    }

private:
    std::vector<int> m_labels;
    std::vector<float> m_bottoms;
    double m_limit;
    int m_noise;
};

class ShadedClusters final : public Clusters {
public:
    ShadedClusters(std::shared_ptr<const CondensedTree> tree, Cut cut)
        : m_tree(std::move(tree)), m_cut(std::move(cut)) {
        ids.resize(m_cut.clusters.size() * TreeClusters::shades);
        std::iota(ids.begin(), ids.end(), 0);
        hasNoise = true;
    }

    Labels rowLabels(const Points&, Pacer& pacer) const override {
        constexpr int shades = TreeClusters::shades;
        const ExitReader reader(*m_tree, m_cut);
        const std::span<const Exit> exits = m_tree->exits();
        Labels all(exits.size(), labelCount());
        parallelFor(exits.size(), rowsPerGrain, pacer, [&, out = all.view()](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row)
                out.set(row, reader.label(exits[row]) * shades +
                                 std::min(shades - 1, static_cast<int>(reader.strength(exits[row]) * shades)));
        });
        return all;
    }

private:
    std::shared_ptr<const CondensedTree> m_tree;
    Cut m_cut;
};

} // namespace

TreeClusters::TreeClusters(std::shared_ptr<const SelectedTree> from, Cut chosen)
    : source(std::move(from)), cut(std::move(chosen)) {
    for (const Cut::Cluster& cluster : cut.clusters) ids.push_back(source->ids[cluster.branch]);
    hasNoise = true;
}

std::size_t TreeClusters::edgesBelow() const {
    const Buffer<TreeEdge>& edges = tree().hierarchy->edges;
    return std::ranges::partition_point(edges, [&](const TreeEdge& edge) { return edge.squaredLength < cut.limit; }) -
           edges.begin();
}

std::shared_ptr<const Clusters> TreeClusters::makeShaded() const {
    constexpr int mostShaded = 1000;
    return count() > mostShaded ? nullptr : std::make_shared<const ShadedClusters>(source->tree, cut);
}

Labels TreeClusters::rowLabels(const Points&, Pacer& pacer) const {
    return ExitReader(tree(), cut).labels(tree().exits(), pacer);
}

Labels TreeClusters::labelsAt(const Points&, std::span<const std::size_t> rows, Pacer& pacer) const {
    std::vector<Exit> exits(rows.size());
    std::ranges::transform(rows, exits.begin(), [&](std::size_t row) { return tree().exits()[row]; });
    return ExitReader(tree(), cut).labels(exits, pacer);
}

Strengths TreeClusters::strengths(const Points&, Pacer& pacer) const {
    return ExitReader(tree(), cut).strengths(tree().exits(), pacer);
}

Partition TreeClusters::labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const {
    const Buffer<std::uint8_t> marked = tree().hierarchy->markedRows(pacer);
    const Buffer<NearestRow> nearest = NeighborSearch(own, pacer, marked).nearestRows(fresh, pacer);
    Buffer<Exit> exits(nearest.size());
    parallelFor(exits.size(), 1024, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) exits[row] = tree().exitBeside(nearest[row]);
    });
    const ExitReader reader(tree(), cut);
    return {reader.labels(exits, pacer), count(), reader.strengths(exits, pacer)};
}

Frame frameOf(const Step& step, int iteration, const std::shared_ptr<const TreeClusters>& clusters,
              const PointsInfo& info) {
    Frame frame{.step = &step, .iteration = iteration, .shown = clusters, .labelledBy = clusters};
    std::uint64_t noise = info.totalWeight;
    for (const Cut::Cluster& cluster : clusters->cut.clusters) {
        frame.sizes.push_back(static_cast<double>(cluster.weight) * info.weightUnit);
        noise -= cluster.weight;
    }
    frame.noise = static_cast<double>(noise) * info.weightUnit;
    return frame;
}

} // namespace lloyd::hdbscan
