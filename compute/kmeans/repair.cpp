#include "compute/kmeans/repair.h"

#include <bit>
#include <limits>

namespace lloyd {
namespace {

/// The cluster that a pass gives to `point`.
int nearestCentroid(std::span<const float> point, std::span<const float> centroids) {
    const PointsView single{.values = point.data(), .rows = 1, .stride = 1, .columns = static_cast<int>(point.size())};
    int nearest = 0;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t cluster = 0; cluster * point.size() < centroids.size(); ++cluster) {
        if (const float distance = single.squaredDistance(0, &centroids[cluster * point.size()]); distance < least) {
            least = distance;
            nearest = static_cast<int>(cluster);
        }
    }
    return nearest;
}

} // namespace

std::vector<int> repairEmptyClusters(const Points& points, Assignment& assignment, std::span<const float> centroids,
                                     int locked, ClusterSums& sums, Pacer& pacer) {
    std::vector<int> repaired;
    std::vector<float> passedOver;
    float ceiling = std::numeric_limits<float>::infinity();
    for (int cluster = locked; cluster < sums.clusters(); ++cluster) {
        while (sums.weight(cluster) == 0) {
            const RepairKey key = assignment.farthest(centroids, passedOver, ceiling, pacer);
            if (key == 0) return repaired;
            const std::size_t row = rowOfKey(key);
            const std::vector<float> point = points.rows({&row, 1});
            if (const auto distance = std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32)); distance < ceiling) {
                ceiling = distance;
                passedOver.clear();
            }
            passedOver.insert(passedOver.end(), point.begin(), point.end());

            const int donor = nearestCentroid(point, centroids);
            const std::uint64_t weight = points.weightAt(point, pacer);
            if (donor >= locked && weight == sums.weight(donor)) continue;
            sums.move(point, weight, donor, cluster);
            repaired.push_back(cluster);
        }
    }
    return repaired;
}

} // namespace lloyd
