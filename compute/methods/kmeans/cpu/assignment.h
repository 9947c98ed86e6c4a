#pragma once

#include "compute/backend/backend.h"
#include "compute/methods/kmeans/cpu/move_finder.h"

#include <tbb/enumerable_thread_specific.h>

namespace lloyd::cpu {

class CpuAssignment : public Assignment {
public:
    /// `colorOfPixel` is empty unless the points are an image's. All three must outlive the assignment.
    CpuAssignment(const PointsInfo& info, const PointsView& points, std::span<const std::uint32_t> colorOfPixel, int k);

    bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer) override;
    void trim() override { m_finder.reset(); }
    void relabel(std::span<const float> centroids, Pacer& pacer) override;
    void setLabels(const Labels& labels, Pacer& pacer) override;
    InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) override;
    std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) override;
    std::vector<FarGroup> farthest(std::span<const float> centroids, std::span<const float> passedOver, double ceiling,
                                   Pacer& pacer) override;
    Labels rowLabels(Pacer& pacer) const override;
    Labels pixelLabels(Pacer& pacer) const override;

    LabelsView labels() const { return m_labels.view(); }

private:
    /// One thread's changes to the cluster sums in the current pass.
    struct Changes {
        Buffer<std::int64_t> words;
        std::uint64_t moved = 0;
        Buffer<float> scratch;
    };

    Pass makePass(std::span<const float> centroids, Pacer& pacer);
    void passInSlices(std::span<const float> centroids, Pacer& pacer);
    void addRows(std::size_t begin, std::size_t end, Changes& changes) const;
    void moveRows(std::span<const Move> moves, Changes& changes) const;

    template <typename Visit>
    void forBlocks(int centroids, Pacer& pacer, Visit visit);

    template <typename Visit>
    void forEachDistance(std::size_t begin, std::size_t end, std::span<const float> centroids, Visit visit) const;

    PointsView m_points;
    std::span<const std::uint32_t> m_colorOfPixel;
    int m_k;
    Labels m_labels; ///< Padded like a column.
    bool m_assigned = false;
    std::unique_ptr<MoveFinder> m_finder; ///< Exists from the second pass on.
    ClusterSums m_sums;
    tbb::enumerable_thread_specific<Changes> m_changes;
};

} // namespace lloyd::cpu
