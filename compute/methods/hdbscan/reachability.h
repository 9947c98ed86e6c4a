#pragma once

#include "compute/cluster/stage_clock.h"
#include "compute/neighbors/search/single_linkage.h"

namespace lloyd::hdbscan {

/// The spanning tree of the rows under the mutual reachability distance, and the hierarchy that its edges make. It
/// depends on `min_samples` alone. A *level* is such a distance, squared and in the engine's units.
struct Reachability {
    std::uint64_t coreWeight = 0; ///< `min_samples`, in the engine's weights.
    std::size_t rows = 0;
    Buffer<TreeEdge> edges = {};
    Buffer<TreeMerge> merges = {};
    std::uint32_t root = 0; ///< The node that holds all the rows of any weight.

    // These three are empty unless the rows have weights.
    Buffer<std::uint32_t> weights = {};
    Buffer<float> cores = {};
    /// Rows of no weight are not in the tree. If there are any, this has each row's nearest row that is.
    Buffer<NearestRow> nearestWeighted = {};

    std::vector<std::string> notes = {};

    std::uint64_t weightOf(std::uint32_t node) const {
        if (node >= rows) return merges[node - rows].weight;
        return weights.size() > 0 ? weights[node] : 1;
    }

    /// The level at which a node forms. A weighted row stands for equal rows, which join at their core distance.
    float levelOf(std::uint32_t node) const {
        if (node >= rows) return edges[node - rows].squaredLength;
        return cores.size() > 0 ? cores[node] : 0;
    }

    /// The least level above 0 that an edge has, or 0 if there is none.
    float shortestLevel() const;

    /// Marks the rows that are in the tree, as `NeighborSearch` takes them.
    Buffer<std::uint8_t> markedRows(Pacer& pacer) const;
};

/// `coreWeight` must not exceed the points' total weight.
Reachability growReachability(const Points& points, std::uint64_t coreWeight, StageClock& clock, Pacer& pacer);

/// The name of the stage that follows the spanning tree.
constexpr const char* condensing = "Condensed tree";

/// These convert between a level and a distance in the user's units.
double distanceOf(double level, const PointsInfo& info);
double levelOf(double distance, const PointsInfo& info);

} // namespace lloyd::hdbscan
