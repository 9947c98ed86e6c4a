#include <lloyd/kmeans.h>

#include "compute/cluster/prediction.h"
#include "compute/data/row_filters.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {

Result fit(const GivenRows& data, const Options& options, const ProgressCallback& progress) {
    checkOptions(options);
    Result result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto [points, notes, zeros] =
            data.load(backend, pacer, {.unitRows = options.metric == KMeansMetric::Cosine});
        if (!points) throw Error("Every row is all zeros, but a cosine needs a direction.");
        result = resultOf(cluster(*points, Plan{options}, pacer), *points, backend, pacer);
        result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
        if (!zeros.empty()) result.notes.push_back(zeroRowsNote(zeros.size()));
        result.labels = withGaps(std::move(result.labels), zeros, -1);
        result.model.metric = options.metric;
    });
    return result;
}

std::vector<std::int32_t> predict(const GivenRows& data, const Model& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    const FittedModel fitted{model.centroids, model.units};
    checkCentroids(fitted);
    std::vector<std::int32_t> labels;
    execute(execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto [points, notes, zeros] =
            data.unweighted().load(backend, pacer, {model.metric == KMeansMetric::Cosine, model.units});
        const Settings settings = settingsOf({{.metric = model.metric}});
        if (points) labels = widened(predictLabels(*points, settings, fitted, pacer).partition.labels);
        labels = withGaps(std::move(labels), zeros, -1);
    });
    return labels;
}

Result fit(const DataView& data, const Options& options, const ProgressCallback& progress) {
    return fit(GivenRows(data), options, progress);
}

std::vector<std::int32_t> predict(const DataView& data, const Model& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    return predict(GivenRows(data), model, execution, progress);
}

} // namespace lloyd
