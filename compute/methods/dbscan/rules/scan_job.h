#pragma once

#include "compute/core/labels.h"
#include "compute/neighbors/search/rules/kd_tree.h"

namespace lloyd::dbscan {

/// DBSCAN's two parameters, in the engine's units.
struct DensityRule {
    float limit = 0;          ///< The greatest squared distance between neighbours.
    std::uint64_t weight = 1; ///< The least weight of a core row's neighbours.
};

/// What is added up for each cluster.
struct Tally {
    std::uint64_t weight, coreWeight;
    std::uint64_t firstRow;
};

enum class WaveMark : std::uint8_t { None, Core, Seed };

/// The passes over a `KdTree`, in the order in which they run. An item of a pass is a leaf, unless it says otherwise.
enum class Pass {
    ResetNodes, ///< An item is as many nodes as a leaf has places.
    FindCores,  ///< It also joins the core rows within each leaf.
    LinkCores,
    JoinBorders,
    NumberRoots,
    TallyClusters,
    LabelRows,

    // These find the order in which clusters grow, and need only `ResetNodes` before them.
    SeedWaves,
    SpreadWave, ///< An item is an entry of `Front::leaves`.
};

/// The rows that one wave has reached.
struct Front {
    std::uint32_t* lanes = nullptr;  ///< A mask for each leaf.
    std::uint32_t* leaves = nullptr; ///< The leaves whose mask is not 0, in any order.
};

/// All that the passes read and write, in the memory of the tree. A *lane* is one of a leaf's 32 places, and a *mask*
/// has a bit for each lane.
struct ScanJob {
    static constexpr std::uint32_t mostClusters = 65'535;
    static constexpr std::uint16_t lastWave = 4095; ///< It takes all the rows that are left, which bounds the passes.

    // A node's summary is one of these two, or else a place whose set holds all the node's core rows.
    static constexpr std::uint32_t vacant = noRow;    ///< The node has no core row, or none that waits for a wave.
    static constexpr std::uint32_t mixed = noRow + 1; ///< Nothing is known of the node.

    KdTree tree;
    DensityRule rule = {};
    std::uint32_t* summaries = nullptr; ///< For each node.
    std::uint32_t* counters = nullptr;  ///< The number of clusters; or of leaves in each wave's front.

    // These have a mask for each leaf.
    std::uint32_t* cores = nullptr;    ///< While waves spread, only those that none has reached.
    std::uint32_t* outliers = nullptr; ///< The rows that are not core rows, but may be border rows.

    // These have an entry for each place.
    /// The union-find forest of the core rows. A border row has its nearest core row, and noise has `noRow`.
    std::uint32_t* parents = nullptr;
    std::uint32_t* slots = nullptr; ///< The index of the row's cluster in `tallies`, which depends on timing.

    // These have an entry for each slot.
    Tally* tallies = nullptr;
    std::uint16_t* labelOfSlot = nullptr;
    int noiseLabel = 0;

    // These have an entry for each row.
    LabelsView labels = {};
    std::uint8_t* isCore = nullptr;
    WaveMark* marks = nullptr;
    std::uint16_t* waves = nullptr;

    std::uint16_t wave = 0; ///< The wave that goes out from `front` and makes `nextFront`.
    Front front = {}, nextFront = {};
};

} // namespace lloyd::dbscan
