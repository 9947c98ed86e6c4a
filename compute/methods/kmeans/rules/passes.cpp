#include "compute/methods/kmeans/rules/passes.h"

#include <limits>

namespace lloyd {

ClusterSums Assignment::assign(std::span<const float> centroids, Pacer& pacer) {
    std::vector<ClusterSums> sums;
    iterate(centroids, {}, [&](const Pass& pass) { return sums.push_back(pass.sums.copy(pacer)), false; }, pacer);
    return std::move(sums.front());
}

double Assignment::greatestDistance(std::span<const float> centroids, Pacer& pacer) {
    FarGroup all;
    for (const FarGroup& group : farthest(centroids, {}, std::numeric_limits<double>::infinity(), pacer))
        all.add(group);
    return all.first.distance;
}

} // namespace lloyd
