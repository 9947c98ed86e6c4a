#include "app/bench/map_measurement.h"

#include "compute/maps/neighbor_map.h"

namespace lloyd::bench {

Measurement measureMap(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer) {
    const auto points = backend.load(std::make_shared<const Dataset>(inputOf(row, setting, pacer), pacer), pacer);
    NeighborMap map;
    Measurement measured = medianOf(
        [&] {
            Stopwatch watch(pacer);
            map = makeMap(*points, {.neighbors = row.k, .seed = setting.seed}, pacer);
            const double whole = watch.lap();
            return Measurement{.milliseconds = whole, .stages = map.stages, .wholeMilliseconds = whole};
        },
        pacer);
    measured.result.assign(map.coordinates.begin(), map.coordinates.end());
    return measured;
}

} // namespace lloyd::bench
