#include <lloyd/dbscan.h>

#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/execution.h"
#include "compute/methods/dbscan/dbscan.h"
#include "compute/methods/dbscan/scan.h"
#include "compute/neighbors/search/neighbor_search.h"

namespace lloyd {
namespace {

DbscanResult resultOf(const dbscan::Scan& scan, const RowSource& source, const Units& units, Pacer& pacer) {
    DbscanResult result;
    result.model = {{}, {}, units, scan.rule.limit};
    result.sizes = scan.sizes;
    result.noise = scan.noise;
    result.eps = scan.eps;
    result.labels.reserve(source.rows);
    inPieces(source.rows, 4, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            result.labels.push_back(scan.labels[row] < scan.count() ? scan.labels[row] : -1);
            if (!scan.core[row]) continue;
            result.coreRows.push_back(row);
            result.model.labels.push_back(result.labels.back());
        }
    });
    result.model.cores = roomFor<double>(result.coreRows.size() * source.columns);
    inPieces(result.coreRows.size(), 4 * source.columns, pacer, [&](std::size_t begin, std::size_t end) {
        result.model.cores.resize(end * source.columns);
        for (std::size_t i = begin; i < end; ++i)
            source.read(result.coreRows[i], 1, &result.model.cores[i * source.columns]);
    });
    return result;
}

} // namespace

DbscanResult fit(const DataView& data, const DbscanOptions& options, const ProgressCallback& progress) {
    const Settings settings = settingsOf(options);
    settings.check();
    DbscanResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const RowSource source = rowsOf(data);
        const auto dataset = std::make_shared<const Dataset>(source, pacer);
        const auto points = backend.load(dataset, pacer);
        settings.method().requireMemory(settings, points->info(), points->onDevice() != nullptr);
        RunSummary summary;
        const dbscan::Scan scan = dbscan::scanPoints(*points, options, false, nullptr, summary, pacer);
        Stopwatch download(pacer);
        result = resultOf(scan, source, points->info().units, pacer);
        describeRun(result, backend, *dataset, summary);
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
            RowSource source = rowsOf(view);
            source.units = model.units;
            return backend.load(std::make_shared<const Dataset>(source, pacer), pacer);
        };
        const auto fresh = load({data.values, data.columns, {}, data.rowStride});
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

} // namespace lloyd
