#include "compute/methods/kmeans/rules/passes.h"

#include "compute/core/parallel.h"
#include "compute/methods/kmeans/rules/unit_rule.h"

#include <limits>

namespace lloyd {

std::vector<float> scaleToUnits(std::span<float> centroids, int count, Pacer& pacer) {
    const auto columns = static_cast<int>(centroids.size() / count);
    std::vector<float> lengths(count);
    parallelFor(lengths.size(), divideUp(16'384, columns), pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cluster = begin; cluster < end; ++cluster) {
            float* values = &centroids[cluster * columns];
            double squares = 0;
            for (int lane = 0; lane < UnitRule::lanes; ++lane)
                squares += UnitRule::squaresOfLane(lane, columns, [values](int j) { return values[j]; });
            const UnitRule rule(squares);
            for (int j = 0; j < columns; ++j) values[j] = rule.apply(values[j], j);
            lengths[cluster] = static_cast<float>(rule.length());
        }
    });
    return lengths;
}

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
