#include "compute/methods/kmeans/cpu/close_calls.h"

#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/methods/kmeans/cpu/vector_loops.h"

#include <algorithm>

namespace lloyd::cpu {

void CloseCalls::add(std::size_t row, std::span<const std::uint16_t> rivals) {
    m_rows.insert(m_rows.end(), rivals.size(), static_cast<std::int32_t>(row));
    m_clusters.insert(m_clusters.end(), rivals.begin(), rivals.end());
}

std::size_t CloseCalls::cost(std::size_t k) const {
    return m_rows.size() * gatheringCost + m_unknown.size() * (k + gatheringCost);
}

void CloseCalls::settle(const PointsView& points, std::size_t first, std::span<const float> centroids,
                        LabelsView labels) {
    if (!m_rows.empty()) settleRivals(points, first, centroids, labels);
    if (!m_unknown.empty()) settleUnknown(points, first, centroids, labels);
}

void CloseCalls::settleRivals(const PointsView& points, std::size_t first, std::span<const float> centroids,
                              LabelsView labels) {
    const std::size_t count = m_rows.size(), padded = roundUp(count, tableAlignment);
    m_rows.resize(padded, m_rows.back());
    m_clusters.resize(padded);
    m_distances.resize(padded);
    listedDistances(points, first, m_rows, centroids, m_clusters.data(), m_distances.data());
    for (std::size_t i = 0; i < count;) {
        const std::int32_t row = m_rows[i];
        std::pair nearest(m_distances[i], m_clusters[i]);
        for (; i < count && m_rows[i] == row; ++i) nearest = std::min(nearest, {m_distances[i], m_clusters[i]});
        labels.set(row, nearest.second);
        if (nearest.first > farDistance) add(row);
    }
    m_rows.clear();
    m_clusters.clear();
}

void CloseCalls::settleUnknown(const PointsView& points, std::size_t first, std::span<const float> centroids,
                               LabelsView labels) {
    if (m_packed.size() == 0) m_packed = Buffer<float>(rowAlignment * points.columns);
    const std::size_t count = m_unknown.size();
    m_unknown.resize(roundUp(count, rowAlignment), m_unknown.back());
    for (std::size_t begin = 0; begin < count; begin += rowAlignment) {
        const std::size_t rows = std::min(rowAlignment, count - begin);
        packRows(points, first, &m_unknown[begin], m_packed.data());
        std::uint16_t found[rowAlignment];
        nearestCentroids({.values = m_packed.data(), .rows = rows, .stride = rowAlignment, .columns = points.columns}, 0,
                         rows, centroids, {reinterpret_cast<std::uint8_t*>(found), true});
        for (std::size_t i = 0; i < rows; ++i) labels.set(m_unknown[begin + i], found[i]);
    }
    m_unknown.clear();
}

} // namespace lloyd::cpu
