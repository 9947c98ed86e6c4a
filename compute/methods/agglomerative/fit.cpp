#include <lloyd/agglomerative.h>

#include "compute/core/limits.h"
#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/methods/agglomerative/agglomerative.h"
#include "compute/methods/agglomerative/cut.h"

namespace lloyd {
namespace {

void listMerges(const agglomerative::Hierarchy& hierarchy, AgglomerativeResult& result, Pacer& pacer) {
    const std::size_t rows = hierarchy.rows();
    // The node that each cluster is by now, and its weight. At first that is the row at its start.
    std::vector<std::int64_t> nodes(rows);
    std::vector<double> weights = hierarchy.sizes(rows);
    for (std::size_t place = 0; place < rows; ++place) nodes[hierarchy.startedAt[place]] = hierarchy.order.rowAt[place];
    result.children = roomFor<decltype(result.children)::value_type>(rows - 1);
    result.distances = roomFor<double>(rows - 1);
    result.counts = roomFor<double>(rows - 1);
    inPieces(rows - 1, 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t merge = begin; merge < end; ++merge) {
            const std::size_t cluster = rows - 1 - merge, parent = hierarchy.branches[cluster].parent;
            const auto [low, high] = std::minmax(nodes[parent], nodes[cluster]);
            result.children.push_back({low, high});
            result.distances.push_back(hierarchy.branches[cluster].height);
            result.counts.push_back(weights[parent] += weights[cluster]);
            nodes[parent] = static_cast<std::int64_t>(rows + merge);
        }
    });
}

/// How many clusters the merges below `threshold` leave.
int clustersAt(double threshold, const agglomerative::Hierarchy& hierarchy) {
    std::size_t count = 1;
    while (count < hierarchy.distinct && hierarchy.branches[count].height >= threshold) ++count;
    if (count > maxClusters)
        throw Error("That threshold leaves " + counted(count, "cluster") + ", and the limit is " +
                    grouped(maxClusters) + ".");
    return static_cast<int>(count);
}

} // namespace

AgglomerativeResult fit(const GivenRows& data, const AgglomerativeOptions& options, const ProgressCallback& progress) {
    Settings settings = agglomerativeSettings(options);
    if (options.threshold) {
        if (!(*options.threshold >= 0)) throw Error("The threshold must be 0 or more.");
        settings.setK(1);
    }
    settings.check();
    AgglomerativeResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const LoadedRows loaded = data.load(backend, pacer);
        const auto& points = loaded.points;
        Outcome outcome = settings.method().run(*points, {settings}, pacer);
        const RunSummary summary = outcome.summary;
        if (options.threshold) {
            settings.setK(clustersAt(*options.threshold, *agglomerative::cutOf(outcome.last).hierarchy));
            outcome = settings.method().run(*points, {.settings = settings, .previous = outcome.last.shown}, pacer);
        }
        Stopwatch download(pacer);
        result.labels = widened(outcome.labels);
        result.sizes = outcome.last.sizes;
        listMerges(*agglomerative::cutOf(outcome.last).hierarchy, result, pacer);
        describeRun(result, backend, loaded, summary);
        result.timings.download += download.lap();
    });
    return result;
}

AgglomerativeResult fit(const DataView& data, const AgglomerativeOptions& options, const ProgressCallback& progress) {
    return fit(GivenRows(data), options, progress);
}

} // namespace lloyd
