#include "compute/methods/kmeans/cuda/assignment.h"

#include "compute/methods/kmeans/cuda/centroid_upload.h"
#include "compute/methods/kmeans/cuda/kernels/row_queries.h"

#include <algorithm>

namespace lloyd::cuda {

CudaAssignment::CudaAssignment(const Points& points, int k)
    : Assignment(points, k),
      m_points(*points.onDevice()),
      m_context(*m_points.context),
      m_k(k),
      m_passes(m_points, view(), k) {}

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

InertiaBins CudaAssignment::inertia(std::span<const float> centroids, Pacer& pacer) {
    const auto range = m_context.profile("inertia");
    const auto onDevice = uploadPadded(m_context, centroids, m_points.view().columns, pacer);
    const auto sums = m_context.zeros<std::int64_t>(inertiaBinCount);
    m_points.forChunks(m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
        sumInertia(chunk.queue, {chunk.points, view(), onDevice.data()}, chunk.rows, sums.data());
    });
    InertiaBins bins;
    std::ranges::copy(m_context.toHost(sums), bins.begin());
    return bins;
}

std::vector<std::int64_t> CudaAssignment::clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) {
    const auto onDevice = uploadPadded(m_context, centroids, m_points.view().columns, pacer);
    const auto errors = m_context.zeros<std::int64_t>(m_k);
    m_points.forChunks(m_points.doubleCost(2), pacer, [&](const RowChunk& chunk) {
        sumErrors(chunk.queue, {chunk.points, view(), onDevice.data()}, chunk.rows, m_k, scale, errors.data());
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
        findFarthest(chunk.queue, {chunk.points, view(), onDevice.data()}, chunk.rows, rule,
                     groups.data() + chunk.slot * each);
    });
    return m_context.toHost(groups);
}

} // namespace lloyd::cuda
