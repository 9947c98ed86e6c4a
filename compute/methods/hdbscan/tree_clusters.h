#pragma once

#include "compute/methods/hdbscan/outline.h"
#include "compute/methods/hdbscan/selection.h"
#include "compute/methods/hdbscan/sizes.h"

namespace lloyd::hdbscan {

/// A condensed tree with the clusters that a rule selects from it. All the frames of a run share one.
struct SelectedTree {
    Sizes asked, used;
    std::shared_ptr<const CondensedTree> tree;
    SelectionRule rule;
    Cut selected;
    std::vector<int> ids; ///< By branch.
};

/// What a view draws of a run's trees. Its size does not grow with the rows.
struct Sketch {
    TreeOutline outline;
    /// The spanning tree's edges from `firstEdge` on, which are the longest: for each, the coordinates of its two rows
    /// in the user's units.
    std::vector<double> edgeEnds = {};
    std::size_t firstEdge = 0;
};

/// The frames before a run's result.
struct Growth {
    std::vector<Frame> frames;
    std::shared_ptr<const Sketch> sketch;
};

/// The state of every frame of HDBSCAN: a cut through the run's tree.
class TreeClusters : public Clusters {
public:
    /// The number of steps of strength that `shaded` tells apart.
    static constexpr int shades = 8;

    /// `chosen` must have no more clusters than the limit.
    TreeClusters(std::shared_ptr<const SelectedTree> from, Cut chosen);

    std::shared_ptr<const SelectedTree> source;
    Cut cut;
    std::shared_ptr<const Sketch> sketch; ///< Null unless frames were asked for.

    // Only a run's result has these two.
    std::shared_ptr<const Growth> growth;
    /// For drawing: the label of a row of cluster c is c * `shades` + its step of strength, from the weakest up. Null
    /// if there are too many clusters.
    std::shared_ptr<const Clusters> shaded;

    const CondensedTree& tree() const { return *source->tree; }

    /// How many of the spanning tree's edges lie below the cut's limit.
    std::size_t edgesBelow() const;

    /// Makes what `shaded` holds.
    std::shared_ptr<const Clusters> makeShaded() const;

    Labels rowLabels(const Points& points, Pacer& pacer) const override;
    Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const override;
    Strengths strengths(const Points& points, Pacer& pacer) const override;
    Partition labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const override;
};

/// A frame that shows `clusters` and labels the rows by them.
Frame frameOf(const Step& step, int iteration, const std::shared_ptr<const TreeClusters>& clusters,
              const PointsInfo& info);

} // namespace lloyd::hdbscan
