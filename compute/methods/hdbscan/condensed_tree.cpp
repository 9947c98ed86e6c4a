#include "compute/methods/hdbscan/condensed_tree.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"

namespace lloyd::hdbscan {
namespace {

constexpr std::uint8_t leftLasts = 1, rightLasts = 2;

/// The walk over the merges would wait for memory, so it fetches what it needs this many merges ahead.
constexpr std::size_t fetchedAhead = 24;

/// For each merge, which of its sides go on as branches: those that hold a group of the least weight *below* the
/// merge's level. A side that is that heavy only through edges of the same length falls apart at once. It would be a
/// cluster that the order of those edges made up. So equal rows never part, and nothing goes on below level 0.
Buffer<std::uint8_t> lastingSides(const Reachability& tree, std::uint64_t leastWeight, Pacer& pacer) {
    constexpr std::uint8_t tied = 4;
    Buffer<std::uint8_t> sides(tree.merges.size());
    const auto judge = [&](std::size_t i, const auto& tiedLasts) -> std::uint8_t {
        const TreeMerge& merge = tree.merges[i];
        if (merge.weight <= leastWeight) return 0;
        const auto lasts = [&](std::uint32_t node) {
            if (tree.weightOf(node) < leastWeight) return false;
            return tree.levelOf(node) < tree.edges[i].squaredLength ||
                   (node >= tree.rows && tiedLasts(node - tree.rows));
        };
        return lasts(merge.left) * leftLasts + lasts(merge.right) * rightLasts;
    };
    // A tied side is judged by its own sides, so the merges that have one wait for a second pass, which goes in order.
    parallelFor(sides.size(), 1 << 14, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            bool waits = false;
            const std::uint8_t found = judge(i, [&](std::size_t) { return waits = true; });
            sides[i] = waits ? tied : found;
        }
    });
    inPieces(sides.size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            if (sides[i] == tied) sides[i] = judge(i, [&](std::size_t below) { return sides[below] != 0; });
    });
    return sides;
}

/// Walks down the hierarchy, and gives each node the `Exit` of its rows, or says which branch it is still part of.
class Condenser {
public:
    explicit Condenser(CondensedTree& tree)
        : m_tree(tree), m_hierarchy(*tree.hierarchy), m_exits(tree.nodeExits.data()) {
        addBranch(-1, INFINITY, m_hierarchy.root);
    }

    /// The merges must come from the last to the first.
    void undo(std::size_t index, std::uint8_t sides) {
        const TreeMerge& later = m_hierarchy.merges[index - std::min(index, fetchedAhead)];
        __builtin_prefetch(m_exits + later.left);
        __builtin_prefetch(m_exits + later.right);
        const TreeMerge& merge = m_hierarchy.merges[index];
        Exit exit = m_exits[m_hierarchy.rows + index];
        if (exit.level != attached) {
            m_exits[merge.left] = m_exits[merge.right] = exit;
            return;
        }
        exit.level = extend(exit.branch, static_cast<std::uint32_t>(m_hierarchy.rows + index));
        if (sides == leftLasts + rightLasts) {
            m_tree.branches[exit.branch].firstChild = static_cast<int>(m_tree.branches.size());
            const bool leftFirst = m_hierarchy.weightOf(merge.left) >= m_hierarchy.weightOf(merge.right);
            addBranch(exit.branch, exit.level, leftFirst ? merge.left : merge.right);
            addBranch(exit.branch, exit.level, leftFirst ? merge.right : merge.left);
            return;
        }
        m_exits[sides == leftLasts ? merge.right : merge.left] = exit;
        if (sides == 0)
            m_exits[merge.right] = exit;
        else
            attach(exit.branch, sides == leftLasts ? merge.left : merge.right);
    }

private:
    static constexpr float attached = -1; ///< The level of a node that has not left its branch.

    void addBranch(int parent, float top, std::uint32_t node) {
        m_tree.branches.push_back({parent, 0, top, top, m_hierarchy.weightOf(node)});
        m_densities.push_back(1 / std::sqrt(double{top}));
        attach(static_cast<int>(m_tree.branches.size()) - 1, node);
    }

    void attach(int branch, std::uint32_t node) {
        m_exits[node] = {branch, node < m_hierarchy.rows ? extend(branch, node) : attached};
    }

    /// Takes a branch down to a node's level, and returns that.
    float extend(int index, std::uint32_t node) {
        Branch& branch = m_tree.branches[index];
        branch.bottom = m_hierarchy.levelOf(node);
        branch.nodes.push_back(node);
        const double density = 1 / std::sqrt(double{branch.bottom});
        branch.stability +=
            static_cast<double>(m_hierarchy.weightOf(node)) * (density - std::exchange(m_densities[index], density));
        return branch.bottom;
    }

    CondensedTree& m_tree;
    const Reachability& m_hierarchy;
    Exit* m_exits;
    std::vector<double> m_densities; ///< The reciprocal of the distance at each branch's bottom so far.
};

} // namespace

std::uint64_t CondensedTree::weightBelow(int branch, double level) const {
    return hierarchy->weightOf(*std::ranges::partition_point(
        branches[branch].nodes, [&](std::uint32_t node) { return hierarchy->levelOf(node) >= level; }));
}

Exit CondensedTree::exitBeside(NearestRow nearest) const {
    Exit exit = nodeExits[nearest.row];
    exit.level = std::max(exit.level, nearest.squaredDistance);
    while (exit.branch > 0 && nearest.squaredDistance >= branches[exit.branch].top)
        exit.branch = branches[exit.branch].parent;
    return exit;
}

CondensedTree condense(std::shared_ptr<const Reachability> hierarchy, std::uint64_t leastWeight, Pacer& pacer) {
    CondensedTree tree{std::move(hierarchy), leastWeight};
    const Reachability& source = *tree.hierarchy;
    tree.nodeExits = Buffer<Exit>(source.rows + source.merges.size());
    faultIn(tree.nodeExits.data(), tree.nodeExits.size() * sizeof(Exit));
    const Buffer<std::uint8_t> sides = lastingSides(source, leastWeight, pacer);
    Condenser condenser(tree);
    inPieces(sides.size(), 4, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = sides.size() - begin; i-- > sides.size() - end;) condenser.undo(i, sides[i]);
    });
    parallelFor(source.nearestWeighted.size(), 1 << 14, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            if (source.weights[row] == 0) tree.nodeExits[row] = tree.exitBeside(source.nearestWeighted[row]);
    });
    return tree;
}

} // namespace lloyd::hdbscan
