#include "compute/kmeans/frame_making.h"

#include <numeric>

namespace lloyd {

std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info) {
    std::vector<int> ids(values.size() / info.columns);
    std::iota(ids.begin(), ids.end(), 0);
    return std::make_shared<Centroids>(Centroids{std::move(values), std::move(ids)});
}

std::shared_ptr<const Centroids> withoutEmpty(const Centroids& centroids, const ClusterSums& sums, int locked) {
    const std::size_t columns = centroids.values.size() / centroids.ids.size();
    auto kept = std::make_shared<Centroids>();
    for (int cluster = 0; cluster < centroids.count(); ++cluster) {
        if (cluster >= locked && sums.weight(cluster) == 0) continue;
        const float* point = &centroids.values[cluster * columns];
        kept->values.insert(kept->values.end(), point, point + columns);
        kept->ids.push_back(centroids.ids[cluster]);
    }
    return kept;
}

std::vector<double> sizesOf(const ClusterSums& sums, const PointsInfo& info) {
    std::vector<double> sizes(sums.clusters());
    for (int cluster = 0; cluster < sums.clusters(); ++cluster)
        sizes[cluster] = static_cast<double>(sums.weight(cluster)) * info.weightUnit;
    return sizes;
}

Frame measured(Frame frame, const ClusterSums& sums, const PointsInfo& info) {
    frame.sizes = sizesOf(sums, info);
    frame.inertia = info.inertiaToUser(sums.inertia(frame.shown->values));
    return frame;
}

} // namespace lloyd
