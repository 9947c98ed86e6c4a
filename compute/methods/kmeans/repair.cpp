#include "compute/methods/kmeans/repair.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace lloyd {
namespace {

/// Yields distinct points in descending distance from their centroids. One pass usually finds many of them.
class FarPoints {
public:
    struct Taken {
        std::span<const float> point; ///< Valid until the next call of `next`.
        int label;
        std::uint64_t weight; ///< Includes the weight of its duplicates.
    };

    FarPoints(const Points& points, Assignment& assignment, std::span<const float> centroids, Pacer& pacer)
        : m_points(points), m_assignment(assignment), m_centroids(centroids), m_pacer(pacer) {}

    std::optional<Taken> next() {
        if (m_next == m_found.size()) search();
        const std::size_t columns = m_points.info().columns;
        const auto point = std::span(m_coordinates).subspan(m_next * columns, columns);
        const FarPoint far = m_found[m_next++];
        if (far.distance == 0) return std::nullopt;
        if (far.distance < std::exchange(m_ceiling, far.distance)) m_passedOver.clear();
        m_passedOver.insert(m_passedOver.end(), point.begin(), point.end());
        return Taken{point, far.label, m_tied ? m_points.weightAt(point, m_pacer) : far.weight};
    }

private:
    static constexpr std::size_t mostAtOnce = 256;

    /// Makes a pass, and keeps the farthest points for as long as no other row can equal or beat them, so that they
    /// have no duplicates. If even the farthest is tied, it is kept alone.
    void search() {
        const std::vector<FarGroup> groups = m_assignment.farthest(m_centroids, m_passedOver, m_ceiling, m_pacer);
        const double unlisted = std::ranges::max(groups, {}, &FarGroup::runnerUp).runnerUp;
        // A sentinel for all rows that are not listed.
        m_found.assign(1, {unlisted, std::numeric_limits<std::uint32_t>::max()});
        m_next = 0;
        for (const FarGroup& group : groups)
            if (group.first.distance >= unlisted) m_found.push_back(group.first);
        std::ranges::sort(m_found, &FarPoint::comesBefore);
        const auto doubtful = std::min(std::ranges::adjacent_find(m_found, {}, &FarPoint::distance), m_found.end() - 1);
        m_tied = doubtful == m_found.begin();
        m_found.erase(m_tied ? doubtful + 1 : doubtful, m_found.end());

        m_found.resize(std::min(m_found.size(), mostAtOnce));
        std::vector<std::size_t> rows(m_found.size());
        std::ranges::transform(m_found, rows.begin(), &FarPoint::row);
        m_coordinates = m_points.rows(rows);
    }

    const Points& m_points;
    Assignment& m_assignment;
    std::span<const float> m_centroids;
    Pacer& m_pacer;
    std::vector<float> m_passedOver;
    double m_ceiling = std::numeric_limits<double>::infinity();
    std::vector<FarPoint> m_found;
    std::vector<float> m_coordinates;
    std::size_t m_next = 0;
    bool m_tied = false; ///< Whether `m_found` holds a single point that may have duplicates.
};

} // namespace

std::vector<int> repairEmptyClusters(const Points& points, Assignment& assignment, std::span<const float> centroids,
                                     int locked, ClusterSums& sums, Pacer& pacer) {
    std::vector<int> repaired;
    FarPoints farPoints(points, assignment, centroids, pacer);
    for (int cluster = locked; cluster < sums.clusters(); ++cluster) {
        while (sums.weight(cluster) == 0) {
            const auto taken = farPoints.next();
            if (!taken) return repaired;
            if (taken->label >= locked && taken->weight == sums.weight(taken->label)) continue;
            sums.move(taken->point, taken->weight, taken->label, cluster);
            repaired.push_back(cluster);
        }
    }
    return repaired;
}

} // namespace lloyd
