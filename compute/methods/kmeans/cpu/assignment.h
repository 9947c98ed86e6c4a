#pragma once

#include "compute/methods/kmeans/cpu/move_finder.h"
#include "compute/methods/kmeans/cpu/rounded_search.h"
#include "compute/methods/kmeans/rules/passes.h"

#include <tbb/enumerable_thread_specific.h>

namespace lloyd::cpu {

class CpuAssignment : public Assignment {
public:
    /// `points` must outlive the assignment.
    CpuAssignment(const Points& points, int k);

    bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer) override;
    void trim() override;
    void relabel(std::span<const float> centroids, Pacer& pacer) override;
    InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) override;
    std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) override;
    std::vector<FarGroup> farthest(std::span<const float> centroids, std::span<const float> passedOver, double ceiling,
                                   Pacer& pacer) override;

private:
    /// One thread's changes to the cluster sums in the current pass.
    struct Changes {
        Buffer<std::int64_t> words;
        std::uint64_t moved = 0;
        Buffer<float> scratch;
    };

    Pass makePass(std::span<const float> centroids, Pacer& pacer);
    void passInSlices(std::span<const float> centroids, Pacer& pacer);
    void passOnRoundedRows(std::span<const float> centroids, Pacer& pacer);
    void adopt(LabelsView found, Pacer& pacer);
    void addRows(LabelsView labels, std::size_t begin, std::size_t end, Changes& changes) const;
    void moveRows(std::span<const Move> moves, Changes& changes) const;

    template <typename Visit>
    void forBlocks(int centroids, Pacer& pacer, Visit visit);

    template <typename Visit>
    void forEachDistance(LabelsView labels, std::size_t begin, std::size_t end, std::span<const float> centroids,
                         Visit visit) const;

    PointsView m_points;
    int m_k;
    bool m_assigned = false;
    std::unique_ptr<RoundedSearch> m_rounded; ///< For wide rows.
    std::unique_ptr<MoveFinder> m_finder;     ///< For others, from the second pass on.
    ClusterSums m_sums;
    tbb::enumerable_thread_specific<Changes> m_changes;
};

} // namespace lloyd::cpu
