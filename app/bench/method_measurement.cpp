#include "app/bench/method_measurement.h"

#include "compute/methods/gmm/mixture.h"
#include "compute/methods/gmm/user_units.h"

#include <algorithm>
#include <numeric>

namespace lloyd::bench {
namespace {

double timeOf(const Row& row, const RunSummary& summary) {
    if (row.job == Job::Method)
        return std::transform_reduce(summary.stages.begin(), summary.stages.end(), 0.0, std::plus(),
                                     std::mem_fn(&Stage::milliseconds));
    const auto steps = std::ranges::find(summary.stages, std::string_view("Iterations"), &Stage::name);
    if (steps == summary.stages.end() || summary.iterations != updates)
        throw Error("The run did not report the time of " + std::to_string(updates) + " iterations.");
    return steps->milliseconds / updates;
}

/// A row for each component of a mixture, which holds its mean, its covariance and its weight.
std::vector<double> tableOf(const Clusters& clusters, const PointsInfo& info) {
    const MixtureModel model = gmm::publicModel(gmm::mixtureOf(clusters).components, info.units);
    std::vector<double> table;
    for (int cluster = 0; cluster < clusters.count(); ++cluster) {
        const auto append = [&](const std::vector<double>& array) {
            const std::ptrdiff_t width = std::ssize(array) / clusters.count();
            std::copy_n(array.begin() + cluster * width, width, std::back_inserter(table));
        };
        for (const auto* array : {&model.means, &model.covariances, &model.weights}) append(*array);
    }
    return table;
}

/// The first k rows as starting centres.
Edit startOf(const Row& row, const Points& points) {
    std::vector<std::size_t> first(static_cast<std::size_t>(row.k));
    std::iota(first.begin(), first.end(), 0);
    return Edit::startingFrom(points.info().toUser(points.rows(first)), row.k);
}

} // namespace

Measurement measureMethod(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer) {
    const auto points = backend.load(std::make_shared<const Dataset>(inputOf(row, setting, pacer), pacer), pacer);
    Settings settings = row.settings();
    settings.seed = setting.seed;
    std::vector<Edit> start;
    if (row.job == Job::MethodSteps) start.push_back(startOf(row, *points));
    const auto run = [&] { return settings.method().run(*points, {settings, start}, pacer); };

    Outcome outcome;
    Measurement measured = medianOf(
        [&] {
            outcome = {};
            Stopwatch watch(pacer);
            outcome = run();
            return Measurement{.milliseconds = timeOf(row, outcome.summary),
                               .stages = outcome.summary.stages,
                               .wholeMilliseconds = watch.lap()};
        },
        pacer);
    measured.clusters = outcome.last.shown->count();
    measured.noise = outcome.last.noise;
    if (row.job == Job::Method) {
        measured.partition = std::make_shared<Partition>(Partition{std::move(outcome.labels), measured.clusters});
    } else if (setting.exports) {
        settings.set("max_iter", 1);
        measured.start = tableOf(*run().last.shown, points->info());
        settings.set("max_iter", 1 + comparedSteps);
        outcome = run();
        measured.result = tableOf(*outcome.last.shown, points->info());
        measured.comparedObjective = outcome.summary.objective;
    }
    return measured;
}

} // namespace lloyd::bench
