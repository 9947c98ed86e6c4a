#include "compute/methods/kmeans/cuda/assignment.h"

#include "compute/cpu/image_colors.h"
#include "compute/cuda/image_upload.h"
#include "compute/cuda/kernels/image_kernels.h"
#include "compute/methods/kmeans/cuda/centroid_upload.h"
#include "compute/methods/kmeans/cuda/kernels/row_queries.h"

#include <algorithm>

namespace lloyd::cuda {

CudaAssignment::CudaAssignment(Context& context, PointStore& points, int k)
    : m_context(context),
      m_points(points),
      m_k(k),
      m_labels(points.allocateForRows<std::uint8_t>(points.view().stride * bytesPerLabel(k))),
      m_passes(points, labels(), k) {}

bool CudaAssignment::iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink,
                             Pacer& pacer) {
    return m_passes.iterate(centroids, plan, sink, pacer);
}

void CudaAssignment::trim() {
    m_passes.trim();
    m_context.memory().trim();
}

void CudaAssignment::relabel(std::span<const float> centroids, Pacer& pacer) {
    m_passes.relabel(centroids, pacer);
}

void CudaAssignment::setLabels(const Labels& labels, Pacer& pacer) {
    m_context.clear(m_labels);
    m_context.upload(labels.view().bytes, m_labels.data(), m_points.info.rows * bytesPerLabel(m_k), pacer);
}

InertiaBins CudaAssignment::inertia(std::span<const float> centroids, Pacer& pacer) {
    const auto range = m_context.profile("inertia");
    const auto onDevice = uploadPadded(m_context, centroids, m_points.view().columns, pacer);
    const auto sums = m_context.zeros<std::int64_t>(inertiaBinCount);
    m_points.forChunks(m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
        sumInertia(chunk.queue, {chunk.points, labels(), onDevice.data()}, chunk.rows, sums.data());
    });
    InertiaBins bins;
    std::ranges::copy(m_context.toHost(sums), bins.begin());
    return bins;
}

std::vector<std::int64_t> CudaAssignment::clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) {
    const auto onDevice = uploadPadded(m_context, centroids, m_points.view().columns, pacer);
    const auto errors = m_context.zeros<std::int64_t>(m_k);
    m_points.forChunks(m_points.doubleCost(2), pacer, [&](const RowChunk& chunk) {
        sumErrors(chunk.queue, {chunk.points, labels(), onDevice.data()}, chunk.rows, m_k, scale, errors.data());
    });
    return m_context.toHost(errors);
}

std::vector<FarGroup> CudaAssignment::farthest(std::span<const float> centroids, std::span<const float> passedOver,
                                               double ceiling, Pacer& pacer) {
    const auto onDevice = uploadPadded(m_context, centroids, m_points.view().columns, pacer);
    const auto passed = m_context.toDevice(passedOver);
    const std::size_t each = farGroupCount(m_context.queue(), m_points.info.rows);
    const ChunkLimits limits{m_points.chunkRows(2 * m_points.doubleCost(5)), m_points.chunkSlots()};
    const auto groups = m_context.zeros<FarGroup>(each * limits.slots);
    const RepairRule rule{passed.data(), static_cast<int>(passedOver.size() / m_points.info.columns), ceiling};
    pacer.poll();
    m_points.forChunks(limits, pacer, [&](const RowChunk& chunk) {
        findFarthest(chunk.queue, {chunk.points, labels(), onDevice.data()}, chunk.rows, rule,
                     groups.data() + chunk.slot * each);
    });
    return m_context.toHost(groups);
}

Labels CudaAssignment::rowLabels(Pacer& pacer) const {
    Labels host(m_points.info.rows, m_k);
    m_context.download(m_labels.data(), host.view().bytes, host.byteCount(), pacer);
    return host;
}

Labels CudaAssignment::pixelLabels(Pacer& pacer) const {
    Labels host;
    const auto remap = [&] {
        const DeviceBuffer<std::uint32_t>& indices = m_points.colorOfPixel;
        host = {indices.size(), m_k};
        const auto remapped = m_context.allocate<std::uint8_t>(host.byteCount());
        const LabelsView ofPixels{remapped.data(), labels().wide};
        forPixels(m_context, indices.size(), pacer,
                  [&](RowRange range) { labelPixels(m_context.queue(), indices.data(), range, labels(), ofPixels); });
        m_context.download(remapped.data(), host.view().bytes, host.byteCount(), pacer);
    };
    if (!m_points.host.owner && m_points.tryOnDevice(remap)) return host;
    return cpu::labelPixels(m_points.host.colorOfPixel, rowLabels(pacer).view(), m_k, pacer);
}

} // namespace lloyd::cuda
