#include "compute/methods/hdbscan/sizes.h"

#include "compute/core/pieces.h"
#include "compute/methods/hdbscan/selection.h"
#include "compute/neighbors/search/neighbor_search.h"

#include <algorithm>

namespace lloyd::hdbscan {
namespace {

constexpr double mostSize = 1e9;

/// Losing a real cluster is as bad as keeping this many that chance made.
constexpr int worthOfReal = 3;

double power(double base, std::size_t exponent) {
    double result = 1;
    for (; exponent > 0; exponent /= 2, base *= base) result *= exponent % 2 == 1 ? base : 1;
    return result;
}

/// The clusters that a tree selects, each judged as real or as made by chance.
struct Verdict {
    struct Cluster {
        double size;
        bool real;
    };

    SizedTree sized;
    std::vector<Cluster> clusters = {}; ///< From the largest down.

    std::vector<double> realSizes() const {
        std::vector<double> sizes;
        for (const Cluster& cluster : clusters)
            if (cluster.real) sizes.push_back(cluster.size);
        return sizes;
    }

    int real() const { return static_cast<int>(std::ranges::count(clusters, true, &Cluster::real)); }
    int chance() const { return static_cast<int>(clusters.size()) - real(); }
    int score() const { return worthOfReal * real() - chance(); }

    /// The least size that would score best, if it only removed the clusters below it.
    double betterSize() const {
        double best = 0;
        int gain = 0, bestGain = 0;
        for (std::size_t i = clusters.size(); i-- > 0;) {
            gain += clusters[i].real ? -worthOfReal : 1;
            if (gain <= bestGain || (i > 0 && clusters[i - 1].size == clusters[i].size)) continue;
            bestGain = gain;
            best = std::floor(clusters[i].size) + 1;
        }
        return best;
    }
};

struct Survey {
    Verdict best;
    std::vector<double> realSizes; ///< Those of the tree that had the most real clusters, from the largest down.
};

class Chooser {
public:
    Chooser(const PointsInfo& info, Pacer& pacer) : m_info(info), m_pacer(pacer) {}

    double rows() const { return static_cast<double>(m_info.totalWeight) * m_info.weightUnit; }

    SizedTree condensed(std::shared_ptr<const Reachability> hierarchy, Sizes sizes) const {
        return {sizes, std::make_shared<const CondensedTree>(
                           condense(std::move(hierarchy), engineWeight(sizes.leastSize, m_info), m_pacer))};
    }

    /// Raises the least size from that of `first` while chance clusters can be dropped.
    Survey survey(const SizedTree& first) const {
        Verdict latest = judge(first);
        Survey found{latest, latest.realSizes()};
        for (double size = 0; (size = std::min(latest.betterSize(), mostSize)) > latest.sized.sizes.leastSize;) {
            // Smaller steps let the fragments of a real cluster join before they are dropped.
            const int next = static_cast<int>(std::min(size, 2.0 * latest.sized.sizes.leastSize));
            latest = judge(condensed(first.tree->hierarchy, {next, first.sizes.minSamples}));
            if (latest.score() > found.best.score()) found.best = latest;
            if (latest.real() >= std::ssize(found.realSizes)) found.realSizes = latest.realSizes();
        }
        return found;
    }

private:
    /// A row's level gives the volume around it, and so how many rows that volume would hold at the density where its
    /// cluster parts from the rest. A cluster is real if it has more rows than that by a Poisson likelihood ratio which
    /// a search among this many rows would seldom meet by chance (a scan statistic).
    Verdict judge(SizedTree sized) const {
        const CondensedTree& tree = *sized.tree;
        const Reachability& hierarchy = *tree.hierarchy;
        const Cut cut = select(tree, {}, m_pacer);
        const std::vector<int> labels = cut.labelsOfBranches(tree);

        // Rounding piles rows up, so no row counts as closer to others than the shortest distance that occurs.
        const float resolution = hierarchy.shortestLevel();
        std::vector<double> expected(cut.clusters.size());
        inPieces(tree.exits().size(), 4, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (auto row = static_cast<std::uint32_t>(begin); row < end; ++row) {
                const std::size_t label = labels[tree.exits()[row].branch];
                if (label == expected.size()) continue;
                const float ratio =
                    std::max(tree.exits()[row].level, resolution) / tree.branches[cut.clusters[label].branch].top;
                expected[label] +=
                    static_cast<double>(hierarchy.weightOf(row)) * power(std::sqrt(ratio), m_info.columns);
            }
        });

        // With few neighbours, chance clusters take more winding shapes, and reach higher ratios.
        const double threshold = std::log(rows()) * std::max(1.0, 8.0 / sized.sizes.minSamples);
        Verdict verdict{std::move(sized)};
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const double size = static_cast<double>(cut.clusters[i].weight) * m_info.weightUnit;
            const double usual = expected[i] * m_info.weightUnit;
            verdict.clusters.push_back({size, size * std::log(size / usual) - (size - usual) > threshold});
        }
        return verdict;
    }

    const PointsInfo& m_info;
    Pacer& m_pacer;
};

} // namespace

SizedTree treeWithSizes(Sizes asked, const HierarchySource& hierarchyFor, const PointsInfo& info, Pacer& pacer) {
    const Chooser chooser(info, pacer);
    const auto treeAt = [&](Sizes sizes) { return chooser.condensed(hierarchyFor(sizes.minSamples), sizes); };
    if (asked.leastSize > 0)
        return treeAt({asked.leastSize, asked.minSamples > 0 ? asked.minSamples : asked.leastSize});

    // The neighbours that a density estimate needs grow with the logarithm of the rows: 6 at 200, and 16 at a million.
    const int usual = std::max(2, (std::ilogb(std::max(1.0, chooser.rows())) + 1) * 4 / 5);
    const SizedTree first = treeAt({usual, asked.minSamples > 0 ? asked.minSamples : usual});
    const Survey found = chooser.survey(first);
    // If the data is nothing but heaps of equal rows, they are its clusters.
    const auto isHeap = [](const Branch& branch) { return branch.bottom == 0; };
    if (found.realSizes.empty()) return std::ranges::any_of(first.tree->branches, isHeap) ? first : found.best.sized;

    // Where chance clusters are as large as real ones, no least size tells them apart. More neighbours smooth them
    // away, and the smallest real cluster decides how many there may be.
    const int real = static_cast<int>(found.realSizes.size());
    SizedTree best = found.best.sized;
    int leastError = worthOfReal * real - found.best.score();
    for (const double share : {0.9, 0.75, 0.6}) {
        const int size = static_cast<int>(std::min(share * found.realSizes.back(), mostSize));
        if (asked.minSamples > 0 || size <= usual || leastError == 0) break;
        SizedTree tried = treeAt({size, std::min(size, 4 * usual)});
        const int surplus = static_cast<int>(select(*tried.tree, {}, pacer).clusters.size()) - real;
        const int error = surplus < 0 ? -worthOfReal * surplus : surplus;
        if (error < leastError) best = std::move(tried);
        leastError = std::min(leastError, error);
    }
    return best;
}

} // namespace lloyd::hdbscan
