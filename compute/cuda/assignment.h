#pragma once

#include "compute/backend.h"
#include "compute/cuda/kernels/batch.h"
#include "compute/cuda/point_store.h"

namespace lloyd::cuda {

class CudaAssignment : public Assignment {
public:
    /// `context` and `points` must outlive it.
    CudaAssignment(Context& context, const PointStore& points, int k);

    std::vector<Pass> iterate(std::span<const float> centroids, const PassPlan& plan, Pacer& pacer) override;
    void relabel(std::span<const float> centroids, Pacer& pacer) override;
    void setLabels(const Labels& labels, Pacer& pacer) override;
    InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) override;
    std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) override;
    FarPoint farthest(std::span<const float> centroids, std::span<const float> passedOver, double ceiling,
                      Pacer& pacer) override;
    Labels rowLabels(Pacer& pacer) const override;
    Labels pixelLabels(Pacer& pacer) const override;

    LabelsView labels() const { return {m_labels.data(), bytesPerLabel(m_k) == 2}; }

private:
    /// What assigning one row costs, in instructions.
    double assignCost() const;

    std::vector<Pass> readPasses(const DeviceBuffer<std::int64_t>& log, int passes);

    Context& m_context;
    const PointStore& m_points;
    int m_k;
    DeviceBuffer<std::uint8_t> m_labels; ///< Padded like a column.
    /// The sums on both sides. The device keeps its own up to date, and the host follows from the log. Empty on the
    /// device before the first pass.
    DeviceBuffer<std::int64_t> m_deviceSums;
    ClusterSums m_sums;
};

} // namespace lloyd::cuda
