#include <lloyd/dbscan.h>

#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/methods/dbscan/dbscan.h"
#include "compute/methods/dbscan/scan.h"
#include "compute/neighbors/search/neighbor_search.h"

namespace lloyd {
namespace {

DbscanResult resultOf(const dbscan::Scan& scan, const PointsInfo& info, Pacer& pacer) {
    DbscanResult result;
    result.model = {{}, {}, info.units, scan.rule.limit};
    result.sizes = scan.sizes;
    result.noise = scan.noise;
    result.eps = scan.eps;
    result.labels.reserve(info.rows);
    inPieces(info.rows, 4, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            result.labels.push_back(scan.labels[row] < scan.count() ? scan.labels[row] : -1);
            if (!scan.core[row]) continue;
            result.coreRows.push_back(row);
            result.model.labels.push_back(result.labels.back());
        }
    });
    return result;
}

} // namespace

DbscanResult fit(const GivenRows& data, const DbscanOptions& options, const ProgressCallback& progress) {
    const Settings settings = settingsOf(options);
    settings.check();
    DbscanResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const LoadedRows loaded = data.load(backend, pacer);
        const auto& points = loaded.points;
        settings.method().requireMemory(settings, points->info(), points->onDevice() != nullptr);
        RunSummary summary;
        const dbscan::Scan scan = dbscan::scanPoints(*points, options, false, nullptr, summary, pacer);
        Stopwatch download(pacer);
        result = resultOf(scan, points->info(), pacer);
        result.model.cores = data.rowsAt(result.coreRows, backend, pacer);
        describeRun(result, backend, loaded, summary);
        result.timings.download += download.lap();
    });
    return result;
}

std::vector<std::int32_t> predict(const DataView& data, const DbscanModel& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    const std::size_t columns = model.units.shift.size();
    if (model.cores.size() != model.labels.size() * columns)
        throw Error("The model has " + counted(model.labels.size(), "label") + ", but not as many core rows.");
    std::vector<std::int32_t> labels;
    execute(execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto load = [&](const DataView& view) {
            return GivenRows(view).unweighted().load(backend, pacer, {.units = model.units}).points;
        };
        const auto fresh = load(data);
        labels.assign(fresh->info().rows, -1);
        if (model.labels.empty()) return;
        const auto cores = load({model.cores, columns});
        const Buffer<NearestRow> nearest = NeighborSearch(*cores, pacer).nearestRows(*fresh, pacer, model.limit);
        inPieces(labels.size(), 4, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row)
                if (nearest[row].row != noRow) labels[row] = model.labels[nearest[row].row];
        });
    });
    return labels;
}

DbscanResult fit(const DataView& data, const DbscanOptions& options, const ProgressCallback& progress) {
    return fit(GivenRows(data), options, progress);
}

} // namespace lloyd
