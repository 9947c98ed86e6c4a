#pragma once

#include "compute/cuda/point_store.h"

namespace lloyd::cuda {

/// Labels in device memory or, for points that are streamed, in pinned host memory.
class CudaLabels : public BackendLabels {
public:
    /// `points` must outlive the labels.
    CudaLabels(PointStore& points, int count);

    LabelsView view() const override { return {m_labels.data(), bytesPerLabel(count()) == 2}; }
    void setLabels(const Labels& labels, Pacer& pacer) override;
    Labels rowLabels(Pacer& pacer) const override;
    Labels pixelLabels(Pacer& pacer) const override;

private:
    Context& m_context;
    PointStore& m_points;
    DeviceBuffer<std::uint8_t> m_labels;
};

} // namespace lloyd::cuda
