#include "compute/methods/kmeans/centroids.h"

#include "compute/backend/row_sample.h"
#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/cpu/search_loops.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

Labels Centroids::rowLabels(const Points& points, Pacer& pacer) const {
    std::unique_ptr<BackendLabels> labels;
    place(points, labels, pacer);
    return labels->rowLabels(pacer);
}

Labels Centroids::labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const {
    const RowSample sample(points, rows, pacer);
    Labels labels(paddedRows(rows.size()), count());
    parallelFor(rows.size(), rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        cpu::nearestCentroids(sample.view(), begin, end, centers, labels.view().from(begin));
    });
    return labels;
}

void Centroids::place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const {
    if (!dynamic_cast<Assignment*>(labels.get()) || labels->count() != count())
        labels = makeAssignment(points, count());
    static_cast<Assignment&>(*labels).relabel(centers, pacer);
}

double Centroids::greatestDistance(BackendLabels& placed, Pacer& pacer) const {
    return dynamic_cast<Assignment&>(placed).greatestDistance(centers, pacer);
}

std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info) {
    std::vector<int> ids(values.size() / info.columns);
    std::iota(ids.begin(), ids.end(), 0);
    return std::make_shared<Centroids>(Centroids{std::move(values), std::move(ids)});
}

Centroids subsetOf(const Clusters& centroids, Pacer& pacer, const std::function<bool(int index)>& keep) {
    std::vector<std::size_t> rows;
    for (int index = 0; index < centroids.count(); ++index)
        if (keep(index)) rows.push_back(index);
    if (rows.empty()) return {};
    const std::size_t columns = centroids.centers.size() / centroids.ids.size();
    Centroids kept{roomFor<float>(rows.size() * columns), {}};
    inPieces(rows.size(), columns, pacer, [&](std::size_t begin, std::size_t end) {
        for (const std::size_t row : std::span(rows).subspan(begin, end - begin)) {
            const float* point = &centroids.centers[row * columns];
            kept.centers.insert(kept.centers.end(), point, point + columns);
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

void measure(Frame& frame, const ClusterSums& sums, const PointsInfo& info, Pacer& pacer) {
    frame.sizes = sizesOf(sums, info);
    frame.objective = info.inertiaToUser(sums.inertia(frame.shown->centers, pacer));
}

} // namespace lloyd
