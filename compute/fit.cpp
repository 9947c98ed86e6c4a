#include <lloyd/kmeans.h>

#include "compute/cluster/prediction.h"
#include "compute/execution.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {

Result fit(const DataView& data, const Options& options, const ProgressCallback& progress) {
    checkOptions(options);
    Result result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto dataset = std::make_shared<const Dataset>(rowsOf(data), pacer);
        const auto points = backend.load(dataset, pacer);
        result = resultOf(cluster(*points, Plan{options}, pacer), *points, backend, pacer);
        result.notes.insert(result.notes.begin(), dataset->notes().begin(), dataset->notes().end());
    });
    return result;
}

std::vector<std::int32_t> predict(const DataView& data, const Model& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    std::vector<std::int32_t> labels;
    execute(execution, progress, [&](Backend& backend, Pacer& pacer) {
        const RowSource unweighted = rowsOf({data.values, data.columns, {}, data.rowStride});
        const FittedModel fitted{model.centroids, model.units};
        labels = widened(predictLabels(backend, unweighted, Settings(kMeans()), fitted, pacer).partition.labels);
    });
    return labels;
}

} // namespace lloyd
