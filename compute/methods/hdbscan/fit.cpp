#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/methods/hdbscan/hdbscan.h"

namespace lloyd {

HdbscanResult fit(const GivenRows& data, const HdbscanOptions& options, const ProgressCallback& progress) {
    const Settings settings = settingsOf(options);
    HdbscanResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const LoadedRows loaded = data.load(backend, pacer);
        const auto& points = loaded.points;
        const Outcome outcome = settings.method().run(*points, {.settings = settings, .wantsLabels = false}, pacer);
        Stopwatch download(pacer);
        const Partition partition = outcome.last.labelledBy->result(*points, pacer);
        result.labels.resize(partition.labels.size());
        for (std::size_t row = 0; row < result.labels.size(); ++row) result.labels[row] = partition.clusterOf(row);
        result.strengths.assign(partition.strengths.values.begin(), partition.strengths.values.end());
        result.sizes = outcome.last.sizes;
        result.noise = outcome.last.noise;

        const Settings used = outcome.summary.resolved(settings);
        result.minClusterSize = static_cast<int>(used["min_cluster_size"]);
        result.minSamples = static_cast<int>(used["min_samples"]);
        describeRun(result, backend, loaded, outcome.summary);
        result.timings.download += download.lap();
    });
    return result;
}

HdbscanResult fit(const DataView& data, const HdbscanOptions& options, const ProgressCallback& progress) {
    return fit(GivenRows(data), options, progress);
}

} // namespace lloyd
