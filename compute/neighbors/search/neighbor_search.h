#pragma once

#include "compute/backend/backend.h"
#include "compute/neighbors/search/rules/results.h"

namespace lloyd {

struct KdTree;
class SearchPasses;

/// Exact searches among a set of points, over a k-d tree that is built once. Every distance is squared, in the engine's
/// units, and has the bits of `PointsView::squaredDistance`. Results are in host memory, and are the same on both
/// backends. Where the tree does not fit on the GPU, the search runs on the CPU.
class NeighborSearch {
public:
    /// Searches among the rows whose byte in `marked` is not 0, or among all rows if it is empty. `points` and `marked`
    /// must outlive the search. Throws an `Error` if there are too many rows, or too little memory.
    NeighborSearch(const Points& points, Pacer& pacer, std::span<const std::uint8_t> marked = {});
    ~NeighborSearch();

    /// For each row, the least squared distance within which the marked rows weigh `weight` or more, the row itself
    /// included. `weight` is at least 1, in the engine's integer weights: see `engineWeight`. The result is infinite
    /// for a row that is not marked, and for all rows if they weigh too little together.
    Buffer<float> coreDistances(std::uint64_t weight, Pacer& pacer);

    /// The minimum spanning tree of the marked rows, in the order of `TreeEdge`. Weights play no part. With finite
    /// `cores` from `coreDistances`, an edge's length is the mutual reachability distance: the greatest of its
    /// Euclidean length and its two rows' core distances.
    Buffer<TreeEdge> spanningTree(Pacer& pacer, std::span<const float> cores = {});

    /// For each row of `queries`, the nearest marked row, and the lowest among equals. It is `NearestRow{}` if none has
    /// a squared distance of at most `within`. `queries` have the same units and backend, and may be the same points.
    Buffer<NearestRow> nearestRows(const Points& queries, Pacer& pacer, float within = INFINITY);

    /// A sentence for the user if the work had to leave the GPU, and otherwise nothing.
    std::vector<std::string> notes() const;

    /// Calls `work` with the tree, for a search of the caller's own that needs `bytes` more of the backend's memory. If
    /// the GPU lacks them, or `work` runs out of its memory, the tree is built again on the CPU and `work` runs there.
    void withTree(std::size_t bytes, Pacer& pacer, const std::function<void(SearchPasses&, const KdTree&)>& work);

    /// Whether the tree is in the GPU's memory.
    bool onDevice() const { return m_onDevice; }

private:
    struct Index;

    const Points* m_points;
    std::span<const std::uint8_t> m_marked;
    std::unique_ptr<Index> m_index;
    bool m_onDevice;
};

/// The least integer weight of the engine that stands for `count` or more in the user's weights.
std::uint64_t engineWeight(double count, const PointsInfo& info);

} // namespace lloyd
