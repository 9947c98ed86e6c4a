#pragma once

#include "compute/methods/kmeans/cuda/passes.h"
#include "compute/methods/kmeans/rules/passes.h"

namespace lloyd::cuda {

class CudaAssignment : public Assignment {
public:
    /// `points` must outlive the assignment.
    CudaAssignment(const Points& points, int k);

    bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer) override;
    void trim() override;
    void relabel(std::span<const float> centroids, Pacer& pacer) override;
    InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) override;
    std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) override;
    std::vector<FarGroup> farthest(std::span<const float> centroids, std::span<const float> passedOver, double ceiling,
                                   Pacer& pacer) override;

private:
    PointStore& m_points;
    Context& m_context;
    int m_k;
    Passes m_passes;
};

} // namespace lloyd::cuda
