#include "app/compare/comparison.h"

#include "app/compare/contest_rows.h"
#include "compute/methods/kmeans/clustering.h"

namespace lloyd {

ContestEntry runOnBackend(const Contest& contest, Backend& backend, Pacer& pacer) {
    const auto* image = std::get_if<LoadedImage>(&contest.data);

    Stopwatch watch(pacer);
    const auto points = image ? backend.loadImage(image->pixels(), pacer)
                              : backend.load(std::get<std::shared_ptr<const Dataset>>(contest.data), pacer);
    Plan plan;
    plan.k = static_cast<int>(contest.start.size() / points->info().columns);
    plan.start = points->info().toUser(contest.start, pacer);
    plan.maxIterations = contest.updates;
    plan.stopEarly = false;
    if (contest.byCosine) plan.metric = KMeansMetric::Cosine;
    const Clustering clustering = cluster(*points, plan, pacer);
    const Labels labels = image ? clustering.assignment->pixelLabels(pacer) : clustering.assignment->rowLabels(pacer);
    const double milliseconds = watch.lap();

    return {milliseconds, ContestRows(contest, pacer).inertia(clustering.centroids->centers, pacer),
            clustering.updates};
}

} // namespace lloyd
