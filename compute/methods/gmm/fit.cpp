#include <lloyd/gmm.h>

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/methods/gmm/cpu/host_pass.h"
#include "compute/methods/gmm/fitting.h"
#include "compute/methods/gmm/gmm.h"
#include "compute/methods/gmm/user_units.h"

namespace lloyd {

MixtureResult fit(const GivenRows& data, const MixtureOptions& options, const ProgressCallback& progress) {
    mixtureSettingsOf(options).check();
    MixtureResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const LoadedRows loaded = data.load(backend, pacer);
        const auto& points = loaded.points;
        const PointsInfo& info = points->info();
        gmm::checkOptions(options, info);
        gmm::Em em(*points, options, pacer);
        const gmm::Fit best = bestFit(em, options);
        const RunSummary summary = summaryOf(em, best, options.components);
        const gmm::Components& components = gmm::mixtureOf(*best.last.shown).components;
        Stopwatch download(pacer);
        result = {.model = publicModel(components, info.units),
                  .precisionFactors = precisionFactors(components, info.units),
                  .labels = widened(best.labels->rowLabels(pacer)),
                  .sizes = best.last.sizes,
                  .logLikelihood = summary.objective,
                  .lowerBounds = best.lowerBounds,
                  .freeParameters = components.freeParameters(),
                  .bic = gmm::bicOf(best.last, info),
                  .aic = gmm::aicOf(best.last, info),
                  .iterations = summary.iterations,
                  .converged = summary.converged};
        describeRun(result, backend, loaded, summary);
        result.timings.download = download.lap();
    });
    return result;
}

std::vector<std::int32_t> predict(const GivenRows& data, const MixtureModel& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    std::vector<std::int32_t> labels;
    execute(execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto points = data.unweighted().load(backend, pacer, {.units = model.units}).points;
        labels = widened(gmm::Mixture(gmm::componentsFrom(model, points->info(), pacer)).rowLabels(*points, pacer));
    });
    return labels;
}

MixtureScores score(const DataView& data, const MixtureModel& model, bool withShares, int threads,
                    const ProgressCallback& progress) {
    MixtureScores scores;
    withThreads(threads, [&] {
        Pacer pacer(progress);
        RowSource unweighted = rowsOf({data.values, data.columns, {}, data.rowStride});
        unweighted.units = model.units;
        const Dataset dataset(unweighted, pacer);
        const PointsInfo& info = dataset.info();
        const gmm::Densities densities = gmm::componentsFrom(model, info, pacer).densities(gmm::Moments::None, pacer);
        const std::size_t shares = withShares ? info.rows * model.weights.size() : 0;
        requireHostMemory(static_cast<double>((shares + 3 * info.rows) * sizeof(float)),
                          "the scores of " + counted(info.rows, "row"));
        scores.shares.resize(shares);
        Buffer<float> logs(info.rows);
        cpu::mixturePass(dataset.view(), densities,
                         {.logDensities = logs.data(), .shares = withShares ? scores.shares.data() : nullptr}, pacer);
        scores.logDensities.assign(logs.begin(), logs.end());
        for (double& value : scores.logDensities) value += densities.offset + gmm::likelihoodShift(info);
    });
    return scores;
}

MixtureResult fit(const DataView& data, const MixtureOptions& options, const ProgressCallback& progress) {
    return fit(GivenRows(data), options, progress);
}

std::vector<std::int32_t> predict(const DataView& data, const MixtureModel& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    return predict(GivenRows(data), model, execution, progress);
}

} // namespace lloyd
