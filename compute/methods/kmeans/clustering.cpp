#include "compute/methods/kmeans/clustering.h"

#include "compute/cluster/restarts.h"
#include "compute/core/limits.h"
#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/data/row_filters.h"
#include "compute/methods/kmeans/lloyd.h"
#include "compute/methods/kmeans/refine.h"
#include "compute/methods/kmeans/seeding.h"
#include "compute/methods/kmeans/steps.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// Throws an `Error` unless the points were made by `unitRows`.
void requireUnitRows(const PointsInfo& info) {
    const double meanSquare = info.sumOfSquares.value() / static_cast<double>(info.totalWeight);
    const bool shifted = std::ranges::any_of(info.units.shift, [](double shift) { return shift != 0; });
    if (shifted || info.units.exponent != 0 || std::abs(meanSquare - 1) > 1e-5)
        throw Error(
            "The cosine metric works on rows that were scaled to length 1, and not on images or painted points.");
}

/// A spherical run's start in the engine's units. Only the directions count, but a centroid that lies among the unit
/// rows keeps its length, at which it is drawn.
std::vector<float> givenDirections(std::span<const double> start, const PointsInfo& info, Pacer& pacer) {
    std::vector<double> scaled(start.begin(), start.end());
    for (std::size_t first = 0; first < start.size(); first += info.columns) {
        const std::span row = std::span(scaled).subspan(first, info.columns);
        const double length = scaleToUnit(row);
        if (length == 0)
            throw Error("Centroid " + grouped(first / info.columns + 1) +
                        " is all zeros, but a cosine needs a direction.");
        if (length > 0x1p-10 && length < 2) std::ranges::copy(start.subspan(first, info.columns), row.begin());
        pacer.poll();
    }
    return info.fromUser(scaled, pacer);
}

/// The locked centroids and the given start, in the engine's units.
std::vector<float> givenCentroids(const Plan& plan, const PointsInfo& info, Pacer& pacer) {
    const std::size_t values = plan.locked.size() + plan.start.size();
    const std::size_t wanted = plan.k * info.columns;
    if (plan.locked.size() > wanted)
        throw Error(counted(plan.locked.size() / info.columns, "centroid") + " are locked, but k is only " +
                    std::to_string(plan.k) + ".");
    if (!plan.start.empty() && values != wanted)
        throw Error("The start has " + counted(plan.start.size(), "value") + ", but " +
                    counted((wanted - plan.locked.size()) / info.columns, "centroid") + " of " +
                    counted(info.columns, "column") + " need " + grouped(wanted - plan.locked.size()) + ".");
    if (plan.metric == KMeansMetric::Cosine) return givenDirections(plan.start, info, pacer);
    std::vector<float> given = info.fromUser(plan.locked);
    std::vector<float> start = info.fromUser(plan.start, pacer);
    if (given.empty()) return start;
    given.insert(given.end(), start.begin(), start.end());
    return given;
}

std::shared_ptr<const Centroids> withChances(std::shared_ptr<const Centroids> seeds, std::vector<double> chances) {
    if (chances.empty()) return seeds;
    Centroids copy = *seeds;
    copy.chances = std::move(chances);
    return std::make_shared<const Centroids>(std::move(copy));
}

} // namespace

void checkOptions(const Options& options) {
    if (options.k < 1 || options.k > maxClusters)
        throw Error("k is " + std::to_string(options.k) + ", but must be from 1 to " + grouped(maxClusters) + ".");
    if (options.restarts < 1) throw Error("The number of restarts must be at least 1.");
    if (options.maxIterations < 1) throw Error("The most iterations must be at least 1.");
    if (!(options.tolerance >= 0) || std::isinf(options.tolerance))
        throw Error("The tolerance must be 0 or a positive number.");
}

Clustering cluster(const Points& points, const Plan& plan, Pacer& pacer, const FrameSink& frames) {
    checkOptions(plan);
    const PointsInfo& info = points.info();
    if (plan.metric == KMeansMetric::Cosine) requireUnitRows(info);
    const std::vector<float> given = givenCentroids(plan, info, pacer);
    const bool needsSeeds = given.size() < plan.k * info.columns;
    const int starts = needsSeeds ? plan.restarts : 1;
    const Random random = Random(plan.seed).fork(ForStarts);

    Timings timings = points.loadTimings();
    const auto runStart = [&](int start, const FrameSink& sink) {
        Stopwatch watch(pacer);
        std::vector<double> chances;
        const auto seeds =
            numbered(needsSeeds ? chooseSeeds(points, plan.seeding, plan.k, given, random.fork(start), pacer, &chances)
                                : copyOf(given, pacer),
                     info, plan.metric, pacer);
        const double seeding = watch.lap();
        if (sink)
            sink({.step = &steps::seed, .shown = withChances(seeds, std::move(chances)), .milliseconds = seeding});

        pacer.report(Phase::Iterations);
        Clustering run = runLloyd(points, seeds, plan, pacer, sink);
        timings.seeding += seeding;
        timings.iterations += watch.lap();
        return run;
    };
    Clustering best = bestOfStarts(starts, &Clustering::engineInertia, pacer, frames, runStart);
    if (plan.refine) {
        Stopwatch watch(pacer);
        best = refine(points, std::move(best), plan, pacer, frames);
        timings.iterations += watch.lap();
    }

    best.timings = timings;
    if (std::isinf(best.inertia)) best.notes.emplace_back("The inertia is too large to be written as a number.");
    if (const int found = best.centroids->count(); found < plan.k)
        best.notes.push_back(
            "The data has only " +
            counted(found, plan.metric == KMeansMetric::Cosine ? "distinct direction" : "distinct point") +
            ", so it makes " + counted(found, "cluster") + " and not " + grouped(plan.k) + ".");
    return best;
}

Result resultOf(const Clustering& clustering, const Points& points, const Backend& backend, Pacer& pacer) {
    const PointsInfo& info = points.info();
    Stopwatch watch(pacer);
    Result result{.model = {info.toUser(clustering.centroids->centers, pacer), info.units},
                  .labels = widened(clustering.assignment->rowLabels(pacer)),
                  .sizes = clustering.sizes,
                  .inertia = clustering.inertia,
                  .iterations = clustering.iterations,
                  .converged = clustering.converged,
                  .backend = backend.name(),
                  .notes = clustering.notes,
                  .timings = clustering.timings};
    result.timings.download = watch.lap();
    return result;
}

} // namespace lloyd
