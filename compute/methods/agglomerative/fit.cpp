#include <lloyd/agglomerative.h>

#include "compute/core/pieces.h"
#include "compute/execution.h"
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

} // namespace

AgglomerativeResult fit(const DataView& data, const AgglomerativeOptions& options, const ProgressCallback& progress) {
    const Settings settings = agglomerativeSettings(options);
    settings.check();
    AgglomerativeResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto dataset = std::make_shared<const Dataset>(rowsOf(data), pacer);
        const Outcome outcome = settings.method().run(*backend.load(dataset, pacer), {settings}, pacer);
        result.labels = widened(outcome.labels);
        result.sizes = outcome.last.sizes;
        listMerges(*agglomerative::cutOf(outcome.last).hierarchy, result, pacer);
        describeRun(result, backend, *dataset, outcome.summary);
    });
    return result;
}

} // namespace lloyd
