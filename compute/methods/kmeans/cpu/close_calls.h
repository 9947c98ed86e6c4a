#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/data/points_view.h"

#include <span>
#include <vector>

// For the rows whose nearest centroid a quicker search left open. They get the label that `nearestCentroids` would
// give.

namespace lloyd::cpu {

/// The rows of one block whose nearest centroid is one of a few. Rows are counted from the `first` of `settle`.
class CloseCalls {
public:
    void add(std::size_t row, std::span<const std::uint16_t> rivals);

    /// How many distances `settle` would take.
    std::size_t size() const { return m_rows.size(); }

    /// Labels the rows and forgets them. Far points need `searchListed`, and are added to `far`.
    void settle(const PointsView& points, std::size_t first, std::span<const float> centroids, LabelsView labels,
                std::vector<std::size_t>& far);

private:
    // One entry for each rival of each row.
    std::vector<std::int32_t> m_rows, m_clusters;
    std::vector<float> m_distances;
};

/// Labels `rows`, whose nearest centroid may be any, on all threads.
void searchListed(const PointsView& points, std::span<const std::size_t> rows, std::span<const float> centroids,
                  LabelsView labels, Pacer& pacer);

} // namespace lloyd::cpu
