#pragma once

#include "compute/methods/hdbscan/condensed_tree.h"

namespace lloyd::hdbscan {

/// The condensed tree, reduced to what a chart can show. Distances are in the user's units, and positions and widths
/// are shares of the chart's width.
struct TreeOutline {
    /// A stretch of a line of heavier children, between two splits whose lighter sides are wide enough to see.
    struct Limb {
        struct Section {
            double distance, width;
        };

        int parent; ///< An earlier limb, or -1.
        int id;     ///< As in `branchIds`.
        double center;
        float bottom = 0;                   ///< A level.
        std::vector<Section> sections = {}; ///< From the top down. A width is in proportion to the weight.
    };

    double low = 0, high = 0; ///< The range of distances, above 0. There are no limbs if no two rows differ.
    std::vector<Limb> limbs = {};
};

TreeOutline outlineOf(const CondensedTree& tree, std::span<const int> ids, const PointsInfo& info);

} // namespace lloyd::hdbscan
