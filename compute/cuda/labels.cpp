#include "compute/cuda/labels.h"

#include "compute/cpu/image_colors.h"
#include "compute/cuda/image_upload.h"
#include "compute/cuda/kernels/image_kernels.h"

namespace lloyd::cuda {

CudaLabels::CudaLabels(PointStore& points, int count)
    : BackendLabels(count),
      m_context(*points.context),
      m_points(points),
      m_labels(points.allocateForRows<std::uint8_t>(points.view().stride * bytesPerLabel(count))) {}

void CudaLabels::setLabels(const Labels& labels, Pacer& pacer) {
    m_context.clear(m_labels);
    m_context.upload(labels.view().bytes, m_labels.data(), m_points.info.rows * bytesPerLabel(count()), pacer);
}

Labels CudaLabels::rowLabels(Pacer& pacer) const {
    Labels host(m_points.info.rows, count());
    m_context.download(m_labels.data(), host.view().bytes, host.byteCount(), pacer);
    return host;
}

Labels CudaLabels::pixelLabels(Pacer& pacer) const {
    Labels host;
    const auto remap = [&] {
        const DeviceBuffer<std::uint32_t>& indices = m_points.colorOfPixel;
        host = {indices.size(), count()};
        const auto remapped = m_context.allocate<std::uint8_t>(host.byteCount());
        const LabelsView ofPixels{remapped.data(), view().wide};
        forPixels(m_context, indices.size(), pacer,
                  [&](RowRange range) { labelPixels(m_context.queue(), indices.data(), range, view(), ofPixels); });
        m_context.download(remapped.data(), host.view().bytes, host.byteCount(), pacer);
    };
    if (!m_points.host.owner && m_points.tryOnDevice(remap)) return host;
    return cpu::labelPixels(m_points.host.colorOfPixel, rowLabels(pacer).view(), count(), pacer);
}

} // namespace lloyd::cuda
