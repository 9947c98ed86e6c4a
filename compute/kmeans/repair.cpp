#include "compute/kmeans/repair.h"

#include <limits>

namespace lloyd {

std::vector<int> repairEmptyClusters(const Points& points, Assignment& assignment, std::span<const float> centroids,
                                     int locked, ClusterSums& sums, Pacer& pacer) {
    std::vector<int> repaired;
    std::vector<float> passedOver;
    double ceiling = std::numeric_limits<double>::infinity();
    for (int cluster = locked; cluster < sums.clusters(); ++cluster) {
        while (sums.weight(cluster) == 0) {
            const FarPoint far = assignment.farthest(centroids, passedOver, ceiling, pacer);
            if (far.distance == 0) return repaired;
            const std::size_t row = far.row;
            const std::vector<float> point = points.rows({&row, 1});
            if (far.distance < std::exchange(ceiling, far.distance)) passedOver.clear();
            passedOver.insert(passedOver.end(), point.begin(), point.end());

            const int donor = far.label;
            const std::uint64_t weight = points.weightAt(point, pacer);
            if (donor >= locked && weight == sums.weight(donor)) continue;
            sums.move(point, weight, donor, cluster);
            repaired.push_back(cluster);
        }
    }
    return repaired;
}

} // namespace lloyd
