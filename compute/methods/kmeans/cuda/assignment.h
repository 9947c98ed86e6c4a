#pragma once

#include "compute/backend/backend.h"
#include "compute/methods/kmeans/cuda/passes.h"

namespace lloyd::cuda {

class CudaAssignment : public Assignment {
public:
    /// `context` and `points` must outlive the assignment.
    CudaAssignment(Context& context, PointStore& points, int k);

    bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer) override;
    void trim() override;
    void relabel(std::span<const float> centroids, Pacer& pacer) override;
    void setLabels(const Labels& labels, Pacer& pacer) override;
    InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) override;
    std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) override;
    std::vector<FarGroup> farthest(std::span<const float> centroids, std::span<const float> passedOver, double ceiling,
                                   Pacer& pacer) override;
    Labels rowLabels(Pacer& pacer) const override;
    Labels pixelLabels(Pacer& pacer) const override;

    LabelsView labels() const { return {m_labels.data(), bytesPerLabel(m_k) == 2}; }

private:
    Context& m_context;
    PointStore& m_points;
    int m_k;
    DeviceBuffer<std::uint8_t> m_labels; ///< Padded like a column.
    Passes m_passes;
};

} // namespace lloyd::cuda
