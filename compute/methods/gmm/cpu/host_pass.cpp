#include "compute/methods/gmm/cpu/host_pass.h"

#include "compute/core/parallel.h"
#include "compute/methods/gmm/cpu/tile_loops.h"

#include <algorithm>

namespace lloyd::cpu {

std::vector<double> mixturePass(const PointsView& points, const gmm::Densities& densities,
                                const gmm::RowOutputs& outputs, Pacer& pacer) {
    using gmm::tileRows;
    const gmm::PassShape& shape = densities.shape;
    const std::size_t tiles = divideUp(points.rows, tileRows), count = shape.totalCount();
    const std::size_t threads = threadCount(), k = shape.k;

    // A thread takes whole tiles where they are cheap and many. Otherwise the threads share each tile's components.
    constexpr std::size_t operationsPerGrain = 4'000'000, mostForOneThread = 200'000'000;
    const std::size_t perComponent = tileRows * (shape.factorSize() + shape.momentCount() + 40);
    const bool byTiles = tiles >= threads && perComponent * k <= mostForOneThread;
    const std::size_t grain = divideUp(operationsPerGrain, perComponent * (byTiles ? k : 1));
    const auto forComponents = [&](const MixtureTile& tile, auto step) {
        if (byTiles) return step(tile, 0, shape.k);
        parallelFor(k, grain, pacer, [&](std::size_t begin, std::size_t end) {
            step(tile, static_cast<int>(begin), static_cast<int>(end));
        });
    };

    // The tiles go in waves, which bounds the memory for their totals until those are added in order.
    const std::size_t wave = byTiles ? std::min(tiles, std::max(2 * threads, (1 << 20) / count)) : 1;
    Buffer<double> parts(wave * count);
    std::vector<double> totals(count);
    for (std::size_t firstTile = 0; firstTile < tiles; firstTile += wave) {
        const auto workOn = [&](std::size_t begin, std::size_t end) {
            Buffer<float> scratch((k + 2) * MixtureTile::stride);
            for (std::size_t index = begin; index < end; ++index) {
                const std::size_t first = (firstTile + index) * tileRows;
                const std::size_t rows = std::min<std::size_t>(tileRows, points.rows - first);
                const MixtureTile tile{points, densities, outputs, first, rows, scratch.data(), &parts[index * count]};
                std::fill_n(tile.totals, count, 0);
                forComponents(tile, measureDensities);
                rankComponents(tile);
                if (shape.moments != gmm::Moments::None) forComponents(tile, sumMoments);
            }
        };
        const std::size_t size = std::min(wave, tiles - firstTile);
        byTiles ? parallelFor(size, grain, pacer, workOn) : workOn(0, 1);
        parallelFor(count, 4096, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = 0; index < size; ++index)
                for (std::size_t i = begin; i < end; ++i) totals[i] += parts[index * count + i];
        });
    }
    return totals;
}

} // namespace lloyd::cpu
