#include <lloyd/map.h>

#include "compute/data/row_filters.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/maps/neighbor_map.h"

#include <cmath>

namespace lloyd {

MapResult neighborMap(const GivenRows& data, const MapOptions& options, const ProgressCallback& progress) {
    const MapSettings settings{options.neighbors, options.minDistance, options.cosine, options.seed};
    checkMapSettings(settings);
    MapResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const auto [points, notes, zeros] = data.unweighted().load(backend, pacer, {.unitRows = options.cosine});
        if (!points) throw Error("Every row is all zeros, but a cosine needs a direction.");
        const NeighborMap map =
            options.onLine ? makeLineMap(*points, settings, pacer) : makeMap(*points, settings, pacer);

        Stopwatch download(pacer);
        result = {withGaps(map.coordinates, zeros, NAN, 2), map.exact, backend.name(), notes, points->loadTimings()};
        if (!zeros.empty()) result.notes.push_back(zeroRowsNote(zeros.size()));
        result.notes.insert(result.notes.end(), map.notes.begin(), map.notes.end());
        for (const Stage& stage : map.stages) result.timings.iterations += stage.milliseconds;
        result.timings.download += download.lap();
    });
    return result;
}

MapResult neighborMap(const DataView& data, const MapOptions& options, const ProgressCallback& progress) {
    return neighborMap(GivenRows(data), options, progress);
}

} // namespace lloyd
