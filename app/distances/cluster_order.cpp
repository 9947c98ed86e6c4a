#include "app/distances/cluster_order.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

ClusterOrder::ClusterOrder(Labels labels, int clusters, Pacer& pacer)
    : m_labels(std::move(labels)),
      m_blockRows(std::max<std::size_t>(4096, clusters * sizeof(std::uint32_t))),
      m_blocks(divideUp(m_labels.size(), m_blockRows)),
      m_starts{0},
      m_before(m_blocks * clusters) {
    parallelFor(m_labels.size(), m_blockRows, pacer, [&, view = m_labels.view()](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> counts(clusters);
        for (std::size_t row = begin; row < end; ++row) ++counts[view[row]];
        for (std::size_t cluster = 0; cluster < counts.size(); ++cluster)
            m_before[cluster * m_blocks + begin / m_blockRows] = counts[cluster];
    });
    for (int cluster = 0; cluster < clusters; ++cluster) {
        std::uint32_t total = 0;
        for (std::uint32_t& count : std::span(m_before).subspan(cluster * m_blocks, m_blocks))
            total += std::exchange(count, total);
        m_starts.push_back(m_starts.back() + total);
        m_runLabels.push_back(cluster);
    }
}

ClusterOrder ClusterOrder::of(const Clusters& clusters, const Points& points, Pacer& pacer) {
    const auto* ordering = dynamic_cast<const OrdersRows*>(&clusters);
    if (!ordering) return {clusters.rowLabels(points, pacer), clusters.labelCount(), pacer};
    const std::vector<std::size_t> firstPlaces = ordering->firstPlaces();
    ClusterOrder order;
    order.m_given = ordering->rowOrder();
    order.m_runLabels.resize(firstPlaces.size());
    std::iota(order.m_runLabels.begin(), order.m_runLabels.end(), 0);
    std::ranges::sort(order.m_runLabels, {}, [&](int label) { return firstPlaces[label]; });
    for (const int label : order.m_runLabels) order.m_starts.push_back(firstPlaces[label]);
    order.m_starts.push_back(points.info().rows);
    return order;
}

std::size_t ClusterOrder::rowAt(std::size_t place) const {
    if (m_given) return m_given->rowAt[place];
    if (m_starts.empty()) return place;
    const std::size_t cluster = clusterAt(m_starts, place), rank = place - m_starts[cluster];
    const std::span before = std::span(m_before).subspan(cluster * m_blocks, m_blocks);
    const std::size_t block = std::ranges::upper_bound(before, rank) - before.begin() - 1;
    const LabelsView labels = m_labels.view();
    std::size_t row = block * m_blockRows;
    for (std::size_t seen = before[block]; seen <= rank; ++row) seen += labels[row] == static_cast<int>(cluster);
    return row - 1;
}

std::size_t ClusterOrder::placeOf(std::size_t row) const {
    if (m_given) return m_given->placeOf[row];
    if (m_starts.empty()) return row;
    const LabelsView labels = m_labels.view();
    const int cluster = labels[row];
    std::size_t place = m_starts[cluster] + m_before[cluster * m_blocks + row / m_blockRows];
    for (std::size_t other = row - row % m_blockRows; other < row; ++other) place += labels[other] == cluster;
    return place;
}

std::size_t clusterAt(std::span<const std::size_t> starts, std::size_t place) {
    return std::ranges::upper_bound(starts, place) - starts.begin() - 1;
}

} // namespace lloyd
