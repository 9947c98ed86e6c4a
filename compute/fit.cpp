#include <lloyd/kmeans.h>

#include "compute/core/parallel.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/prediction.h"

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
    std::vector<std::int32_t> labels;
    withThreads(execution.threads, [&] {
        const auto backend = openBackend(execution.backend).backend;
        Pacer pacer(progress);
        labels = widened(predictLabels(*backend, rowsOf({data.values, data.columns}), model, pacer).labels);
    });
    return labels;
}

} // namespace lloyd
