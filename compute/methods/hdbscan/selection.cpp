#include "compute/methods/hdbscan/selection.h"

#include "compute/core/pieces.h"

namespace lloyd::hdbscan {
namespace {

using Branches = std::vector<Branch>;

void sortByWeight(std::vector<Cut::Cluster>& clusters) {
    std::ranges::sort(clusters, {}, [](Cut::Cluster each) { return std::pair(~each.weight, each.branch); });
}

/// Marks each branch that is at least as stable as the best choice below it.
std::vector<bool> stableBranches(const Branches& branches) {
    std::vector<bool> marked(branches.size());
    std::vector<double> best(branches.size());
    for (std::size_t i = branches.size(); i-- > 0;) {
        const int child = branches[i].firstChild;
        const double below = child == 0 ? 0 : best[child] + best[child + 1];
        marked[i] = branches[i].stability >= below;
        best[i] = std::max(branches[i].stability, below);
    }
    return marked;
}

/// Where a marked branch parts from its sibling below `epsilon`, this marks its first ancestor that parts above.
void keepTogether(const Branches& branches, const SelectionRule& rule, std::vector<bool>& marked) {
    std::vector<bool> raised(branches.size());
    for (std::size_t i = branches.size(); i-- > 1;) {
        const Branch& branch = branches[i];
        const bool rises = (marked[i] && branch.top < rule.epsilon) || (raised[i] && branch.top <= rule.epsilon);
        if (rises && (branch.parent > 0 || rule.allowsRoot))
            raised[branch.parent] = true;
        else if (raised[i])
            marked[i] = true;
    }
    if (raised[0]) marked[0] = true;
}

/// The root holds every row, so as a cluster it keeps only those that stay down to its bottom, or to `epsilon`.
Cut rootAlone(const CondensedTree& tree, double epsilon, Pacer& pacer) {
    Cut cut{{}, std::nextafter(epsilon > 0 ? epsilon : double{tree.branches[0].bottom}, INFINITY)};
    std::uint64_t weight = 0;
    inPieces(tree.exits().size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        for (auto row = static_cast<std::uint32_t>(begin); row < end; ++row)
            weight += tree.exits()[row].level < cut.limit ? tree.hierarchy->weightOf(row) : 0;
    });
    if (weight > 0 && tree.branches[0].weight >= tree.leastWeight) cut.clusters = {{0, weight}};
    return cut;
}

} // namespace

std::vector<int> Cut::labelsOfBranches(const CondensedTree& tree) const {
    const int noise = static_cast<int>(clusters.size());
    std::vector<int> labels(tree.branches.size(), noise);
    for (int label = 0; label < noise; ++label) labels[clusters[label].branch] = label;
    for (std::size_t i = 1; i < labels.size(); ++i)
        if (labels[i] == noise) labels[i] = labels[tree.branches[i].parent];
    return labels;
}

Cut select(const CondensedTree& tree, const SelectionRule& rule, Pacer& pacer) {
    const Branches& branches = tree.branches;
    std::vector<bool> marked = stableBranches(branches);
    if (rule.kind == ClusterSelection::Leaf)
        for (std::size_t i = 0; i < branches.size(); ++i) marked[i] = i > 0 && branches[i].firstChild == 0;
    marked[0] = marked[0] && rule.allowsRoot;
    if (rule.epsilon > 0) keepTogether(branches, rule, marked);
    if (marked[0]) return rootAlone(tree, rule.epsilon, pacer);

    // The marked branches that have none above them are the clusters.
    Cut cut;
    for (int i = 1; i < std::ssize(branches); ++i) {
        if (marked[branches[i].parent])
            marked[i] = true;
        else if (marked[i])
            cut.clusters.push_back({i, branches[i].weight});
    }
    sortByWeight(cut.clusters);
    return cut;
}

Cut cutAt(const CondensedTree& tree, double level) {
    Cut cut{{}, level};
    for (int i = 0; i < std::ssize(tree.branches); ++i)
        if (const Branch& branch = tree.branches[i];
            branch.bottom < level && level <= branch.top && branch.weight >= tree.leastWeight)
            cut.clusters.push_back({i, tree.weightBelow(i, level)});
    sortByWeight(cut.clusters);
    return cut;
}

std::vector<int> branchIds(const CondensedTree& tree, const Cut& selected) {
    // A line of heavier children shares an id, which is kept at the line's head until the last step.
    const Branches& branches = tree.branches;
    std::vector<int> heads(branches.size()), ids(branches.size(), -1);
    std::vector<Cut::Cluster> lines{{0, branches[0].weight}};
    for (int i = 1; i < std::ssize(branches); ++i) {
        heads[i] = branches[branches[i].parent].firstChild == i ? heads[branches[i].parent] : i;
        if (heads[i] == i) lines.push_back({i, branches[i].weight});
    }
    sortByWeight(lines);
    int next = 0;
    for (const Cut::Cluster& cluster : selected.clusters) ids[heads[cluster.branch]] = next++;
    for (const Cut::Cluster& line : lines)
        if (ids[line.branch] < 0) ids[line.branch] = next++;
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = ids[heads[i]];
    return ids;
}

} // namespace lloyd::hdbscan
