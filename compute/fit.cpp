#include <lloyd/kmeans.h>

#include "compute/cluster/prediction.h"
#include "compute/data/row_filters.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {
namespace {

/// Returns the labels of the rows that were clustered, with -1 put in for each of the `zeros` that were left out.
std::vector<std::int32_t> spread(std::vector<std::int32_t> labels, std::span<const std::size_t> zeros) {
    if (zeros.empty()) return labels;
    std::vector<std::int32_t> all(labels.size() + zeros.size(), -1);
    for (std::size_t row = 0, gaps = 0; row < all.size(); ++row) {
        if (gaps < zeros.size() && zeros[gaps] == row)
            ++gaps;
        else
            all[row] = labels[row - gaps];
    }
    return all;
}

} // namespace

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
        result.labels = spread(std::move(result.labels), zeros);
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
        labels = spread(std::move(labels), zeros);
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
