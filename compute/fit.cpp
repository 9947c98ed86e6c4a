#include <lloyd/kmeans.h>

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/kmeans/clustering.h"

namespace lloyd {

Result fit(const DataView& data, const Options& options, const ProgressCallback& progress) {
    checkOptions(options);
    Result result;
    withThreads(options.execution.threads, [&] {
        const auto backend = openBackend(options.execution.backend).backend;
        Pacer pacer(progress);
        const auto dataset = std::make_shared<const Dataset>(rowsOf(data), pacer);
        const auto points = backend->load(dataset, pacer);
        result = resultOf(cluster(*points, Plan{options}, pacer), *points, *backend, pacer);
        result.notes.insert(result.notes.begin(), dataset->notes().begin(), dataset->notes().end());
    });
    return result;
}

std::vector<std::int32_t> predict(const DataView& data, const Model& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    const std::size_t columns = model.units.shift.size();
    const std::size_t k = columns == 0 ? 0 : model.centroids.size() / columns;
    if (k == 0 || k > maxClusters || k * columns != model.centroids.size())
        throw Error("The model's centroids must be from 1 to " + grouped(maxClusters) + " whole rows.");
    RowSource source = rowsOf({data.values, data.columns});
    source.units = model.units;

    std::vector<std::int32_t> labels;
    withThreads(execution.threads, [&] {
        const auto backend = openBackend(execution.backend).backend;
        Pacer pacer(progress);
        const auto points = backend->load(std::make_shared<const Dataset>(source, pacer), pacer);
        const auto assignment = points->makeAssignment(static_cast<int>(k));
        assignment->relabel(points->info().fromUser(model.centroids), pacer);
        labels = widened(assignment->rowLabels(pacer));
    });
    return labels;
}

} // namespace lloyd
