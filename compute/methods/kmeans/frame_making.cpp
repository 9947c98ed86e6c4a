#include "compute/methods/kmeans/frame_making.h"

#include "compute/core/pieces.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info) {
    std::vector<int> ids(values.size() / info.columns);
    std::iota(ids.begin(), ids.end(), 0);
    return std::make_shared<Centroids>(Centroids{std::move(values), std::move(ids)});
}

int unusedId(const Centroids& centroids) {
    std::vector<bool> used(centroids.ids.size() + 1);
    for (const int id : centroids.ids)
        if (id < std::ssize(used)) used[id] = true;
    return static_cast<int>(std::ranges::find(used, false) - used.begin());
}

Centroids subsetOf(const Centroids& centroids, Pacer& pacer, const std::function<bool(int index)>& keep) {
    std::vector<std::size_t> rows;
    for (int index = 0; index < centroids.count(); ++index)
        if (keep(index)) rows.push_back(index);
    if (rows.empty()) return {};
    const std::size_t columns = centroids.values.size() / centroids.ids.size();
    Centroids kept{roomFor<float>(rows.size() * columns), {}};
    inPieces(rows.size(), columns, pacer, [&](std::size_t begin, std::size_t end) {
        for (const std::size_t row : std::span(rows).subspan(begin, end - begin)) {
            const float* point = &centroids.values[row * columns];
            kept.values.insert(kept.values.end(), point, point + columns);
            kept.ids.push_back(centroids.ids[row]);
        }
    });
    return kept;
}

std::shared_ptr<const Centroids> withoutEmpty(const Centroids& centroids, std::span<const double> sizes, int locked,
                                              Pacer& pacer) {
    return std::make_shared<Centroids>(
        subsetOf(centroids, pacer, [&](int cluster) { return cluster < locked || sizes[cluster] > 0; }));
}

std::vector<double> sizesOf(const ClusterSums& sums, const PointsInfo& info) {
    std::vector<double> sizes(sums.clusters());
    for (int cluster = 0; cluster < sums.clusters(); ++cluster)
        sizes[cluster] = static_cast<double>(sums.weight(cluster)) * info.weightUnit;
    return sizes;
}

Frame measured(Frame frame, const ClusterSums& sums, const PointsInfo& info, Pacer& pacer) {
    frame.sizes = sizesOf(sums, info);
    frame.inertia = info.inertiaToUser(sums.inertia(frame.shown->values, pacer));
    return frame;
}

} // namespace lloyd
