#pragma once

#include "compute/core/buffer.h"
#include "compute/core/labels.h"
#include "compute/data/points_view.h"

#include <span>
#include <vector>

namespace lloyd::cpu {

/// Collects the rows whose nearest centroid a quicker search left open, and labels them as `nearestCentroids` would.
/// Rows are counted from the `first` of `settle`.
class CloseCalls {
public:
    /// Adds a row whose nearest centroid is one of `rivals`.
    void add(std::size_t row, std::span<const std::uint16_t> rivals);

    /// Adds a row whose nearest centroid may be any.
    void add(std::size_t row) { m_unknown.push_back(static_cast<std::int32_t>(row)); }

    /// What `settle` would cost, counted in the distances of a plain search among `k` centroids.
    std::size_t cost(std::size_t k) const;

    /// Labels the rows and forgets them. `labels` is indexed from `first`.
    void settle(const PointsView& points, std::size_t first, std::span<const float> centroids, LabelsView labels);

private:
    void settleRivals(const PointsView& points, std::size_t first, std::span<const float> centroids, LabelsView labels);
    void settleUnknown(const PointsView& points, std::size_t first, std::span<const float> centroids, LabelsView labels);

    // One entry for each rival of each row.
    std::vector<std::int32_t> m_rows, m_clusters;
    std::vector<float> m_distances;

    std::vector<std::int32_t> m_unknown;
    Buffer<float> m_packed;
};

} // namespace lloyd::cpu
