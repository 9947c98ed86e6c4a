#include "compute/methods/kmeans/cpu/close_calls.h"

#include "compute/core/parallel.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/methods/kmeans/cpu/vector_loops.h"

#include <algorithm>

namespace lloyd::cpu {

void CloseCalls::add(std::size_t row, std::span<const std::uint16_t> rivals) {
    m_rows.insert(m_rows.end(), rivals.size(), static_cast<std::int32_t>(row));
    m_clusters.insert(m_clusters.end(), rivals.begin(), rivals.end());
}

void CloseCalls::settle(const PointsView& points, std::size_t first, std::span<const float> centroids,
                        LabelsView labels, std::vector<std::size_t>& far) {
    const std::size_t count = m_rows.size(), padded = roundUp(count, tableAlignment);
    if (count == 0) return;
    m_rows.resize(padded, m_rows.back());
    m_clusters.resize(padded);
    m_distances.resize(padded);
    listedDistances(points, first, m_rows, centroids, m_clusters.data(), m_distances.data());
    for (std::size_t i = 0; i < count;) {
        const std::int32_t row = m_rows[i];
        std::pair nearest(m_distances[i], m_clusters[i]);
        for (; i < count && m_rows[i] == row; ++i) nearest = std::min(nearest, {m_distances[i], m_clusters[i]});
        labels.set(first + row, nearest.second);
        if (nearest.first > farDistance) far.push_back(first + row);
    }
    m_rows.clear();
    m_clusters.clear();
}

void searchListed(const PointsView& points, std::span<const std::size_t> rows, std::span<const float> centroids,
                  LabelsView labels, Pacer& pacer) {
    parallelFor(rows.size(), rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        // An incomplete block is padded with its last row.
        Buffer<float> packed(rowAlignment * points.columns);
        for (int j = 0; j < points.columns; ++j)
            for (std::size_t i = 0; i < rowAlignment; ++i)
                packed[j * rowAlignment + i] = points.at(rows[std::min(begin + i, end - 1)], j);
        const PointsView block{
            .values = packed.data(), .rows = end - begin, .stride = rowAlignment, .columns = points.columns};
        std::uint16_t found[rowAlignment];
        nearestCentroids(block, 0, block.rows, centroids, {reinterpret_cast<std::uint8_t*>(found), true});
        for (std::size_t i = begin; i < end; ++i) labels.set(rows[i], found[i - begin]);
    });
}

} // namespace lloyd::cpu
