#include "app/bench/analysis_measurement.h"

#include "compute/analysis/silhouette.h"
#include "compute/maps/principal_components.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/neighbors/neighbors.h"

namespace lloyd::bench {
namespace {

/// Returns the median time of `work`.
Measurement timed(Pacer& pacer, const std::function<void()>& work) {
    return medianOf(
        [&] {
            Stopwatch watch(pacer);
            work();
            return Measurement{.milliseconds = watch.lap()};
        },
        pacer);
}

Measurement measureNeighbors(const RowSource& rows, std::size_t count, Backend& backend, Pacer& pacer) {
    const PairTables tables(rows, std::nullopt, Metric::Euclidean, pacer);
    const auto pairs = backend.loadPairs(tables, pacer);
    std::vector<Neighbor> found;
    Measurement measured = timed(pacer, [&] { found = allNeighbors(*pairs, count, pacer); });
    for (const Neighbor& neighbor : std::span(found).last(keptNeighborRows * count))
        measured.result.push_back(static_cast<double>(neighbor.row));
    return measured;
}

Measurement measureSilhouette(const Points& points, int k, std::uint64_t seed, Pacer& pacer) {
    const Clustering run = cluster(points, {{.k = k, .seed = seed}}, pacer);
    return timed(pacer,
                 [&] { Silhouette(points, seed, pacer, false, Silhouette::Wait::Any).meanFor(*run.centroids, pacer); });
}

Measurement measureComponents(const Points& points, Pacer& pacer) {
    PrincipalComponents found;
    Measurement measured = timed(pacer, [&] { found = principalComponents(points, pacer); });
    for (const PrincipalComponent& component : found.components)
        measured.result.insert(measured.result.end(), component.direction.begin(), component.direction.end());
    return measured;
}

} // namespace

Measurement measureAnalysis(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer) {
    const RowSource rows = inputOf(row, setting, pacer);
    if (row.job == Job::Neighbors) return measureNeighbors(rows, row.k, backend, pacer);
    const auto points = backend.load(std::make_shared<const Dataset>(rows, pacer), pacer);
    return row.job == Job::Silhouette ? measureSilhouette(*points, row.k, setting.seed, pacer)
                                      : measureComponents(*points, pacer);
}

} // namespace lloyd::bench
