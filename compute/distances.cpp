#include <lloyd/distances.h>

#include "compute/execution.h"
#include "compute/neighbors/exact_row.h"
#include "compute/neighbors/neighbors.h"

#include <algorithm>

namespace lloyd {
namespace {

void withPairs(const DataView& data, const DistanceOptions& options, const ProgressCallback& progress,
               const std::function<void(Pairs&, Pacer&)>& work) {
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const PairTables tables(rowsOf(data), options.other ? std::optional(rowsOf(*options.other)) : std::nullopt,
                                options.metric, pacer);
        work(*backend.loadPairs(tables, pacer), pacer);
    });
}

} // namespace

void distances(const DataView& data, const DistanceOptions& options, const CellSink& sink,
               const ProgressCallback& progress) {
    withPairs(data, options, progress, [&](Pairs& pairs, Pacer& pacer) {
        std::vector<double> widened;
        const auto send = [&, unit = pairs.tables().unit()](const Tile&, std::span<const float> cells) {
            widened.resize(cells.size());
            std::ranges::transform(cells, widened.begin(), [=](float cell) { return cell * unit; });
            sink(widened);
        };
        forMendedTiles(pairs, send, pacer);
    });
}

std::vector<Neighbor> nearestNeighbors(const DataView& data, std::size_t count, const DistanceOptions& options,
                                       const ProgressCallback& progress) {
    std::vector<Neighbor> all;
    withPairs(data, options, progress, [&](Pairs& pairs, Pacer& pacer) { all = allNeighbors(pairs, count, pacer); });
    return all;
}

} // namespace lloyd
