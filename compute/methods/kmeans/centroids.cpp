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
    Labels padded(paddedRows(rows.size()), count()), labels(rows.size(), count()); // The loop writes whole vectors.
    parallelFor(rows.size(), rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        cpu::nearestCentroids(sample.view(), begin, end, centers, padded.view().from(begin));
        for (std::size_t i = begin; i < end; ++i) labels.view().set(i, padded[i]);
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

std::shared_ptr<const Centroids> fittedTo(KMeansMetric metric, Centroids centroids, Pacer& pacer) {
    if (metric == KMeansMetric::Cosine) centroids.lengths = scaleToUnits(centroids.centers, centroids.count(), pacer);
    return std::make_shared<const Centroids>(std::move(centroids));
}

std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info) {
    Pacer unwatched;
    return numbered(std::move(values), info, KMeansMetric::L2, unwatched);
}

std::shared_ptr<const Centroids> numbered(std::vector<float> values, const PointsInfo& info, KMeansMetric metric,
                                          Pacer& pacer) {
    std::vector<int> ids(values.size() / info.columns);
    std::iota(ids.begin(), ids.end(), 0);
    return fittedTo(metric, {std::move(values), std::move(ids)}, pacer);
}

std::span<const float> lengthsOf(const Clusters& clusters) {
    const auto* centroids = dynamic_cast<const Centroids*>(&clusters);
    return centroids ? std::span(centroids->lengths) : std::span<const float>();
}

std::vector<float> drawnCenters(const Clusters& clusters, std::size_t first, std::size_t count) {
    const std::size_t columns = clusters.centers.size() / clusters.ids.size();
    const auto some = std::span(clusters.centers).subspan(first * columns, count * columns);
    std::vector<float> drawn(some.begin(), some.end());
    if (const std::span<const float> lengths = lengthsOf(clusters); !lengths.empty())
        for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i] *= lengths[first + i / columns];
    return drawn;
}

double meanCosine(double inertia, std::span<const double> sizes) {
    return 1 - inertia / 2 / std::reduce(sizes.begin(), sizes.end());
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
    if (const std::span<const float> lengths = lengthsOf(centroids); !lengths.empty())
        for (const std::size_t row : rows) kept.lengths.push_back(lengths[row]);
    if (const auto* picks = dynamic_cast<const Centroids*>(&centroids); picks && !picks->chances.empty())
        for (const std::size_t row : rows) kept.chances.push_back(picks->chances[row]);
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
