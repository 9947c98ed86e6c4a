#include <lloyd/map.h>

#include "compute/data/row_filters.h"
#include "compute/execution.h"
#include "compute/maps/neighbor_map.h"

#include <algorithm>

namespace lloyd {

MapResult neighborMap(const DataView& data, const MapOptions& options, const ProgressCallback& progress) {
    const MapSettings settings{options.neighbors, options.minDistance, options.cosine, options.seed};
    checkMapSettings(settings);
    MapResult result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const RowSource rows = rowsOf({data.values, data.columns, {}, data.rowStride});
        const std::vector<std::size_t> zeros = options.cosine ? zeroRowsOf(rows, pacer) : std::vector<std::size_t>();
        if (!zeros.empty() && zeros.size() == rows.rows)
            throw Error("Every row is all zeros, but a cosine needs a direction.");
        const auto dataset =
            std::make_shared<const Dataset>(options.cosine ? unitRows(withoutRows(rows, zeros)) : rows, pacer);
        const auto points = backend.load(dataset, pacer);
        const NeighborMap map =
            options.onLine ? makeLineMap(*points, settings, pacer) : makeMap(*points, settings, pacer);

        result = {std::vector<float>(2 * rows.rows, NAN), map.exact, backend.name(), dataset->notes(),
                  points->loadTimings()};
        for (std::size_t row = 0, gaps = 0; row < rows.rows; ++row) {
            if (gaps < zeros.size() && zeros[gaps] == row)
                ++gaps;
            else
                std::copy_n(&map.coordinates[2 * (row - gaps)], 2, &result.coordinates[2 * row]);
        }
        if (!zeros.empty()) result.notes.push_back(zeroRowsNote(zeros.size()));
        result.notes.insert(result.notes.end(), map.notes.begin(), map.notes.end());
        for (const Stage& stage : map.stages) result.timings.iterations += stage.milliseconds;
    });
    return result;
}

} // namespace lloyd
