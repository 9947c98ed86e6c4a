#include <lloyd/map.h>

#include "compute/data/row_filters.h"
#include "compute/execution.h"
#include "compute/given_calls.h"
#include "compute/maps/neighbor_map.h"

#include <algorithm>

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
        const std::size_t rows = points->info().rows + zeros.size();
        result = {std::vector<float>(2 * rows, NAN), map.exact, backend.name(), notes, points->loadTimings()};
        for (std::size_t row = 0, gaps = 0; row < rows; ++row) {
            if (gaps < zeros.size() && zeros[gaps] == row)
                ++gaps;
            else
                std::copy_n(&map.coordinates[2 * (row - gaps)], 2, &result.coordinates[2 * row]);
        }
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
