#include "compute/methods/kmeans/cpu/seed_distances.h"

#include "compute/core/parallel.h"
#include "compute/methods/kmeans/cpu/vector_loops.h"
#include "compute/methods/kmeans/rules/seed_tiles.h"

#include <algorithm>
#include <array>

namespace lloyd::cpu {
namespace {

class CpuSeedDistances : public SeedDistances {
public:
    explicit CpuSeedDistances(const PointsView& points) : m_points(points) {}

    std::vector<float> tileSums(std::span<const float> newSeed, std::span<const float> candidates,
                                Pacer& pacer) override {
        const bool nearestIsSet = m_nearest.size() > 0;
        if (!newSeed.empty() && !nearestIsSet) m_nearest = Buffer<float>(m_points.stride);
        const std::size_t tiles = divideUp(m_points.rows, seedTileRows);
        std::vector<float> sums(tiles * std::max<std::size_t>(1, candidates.size() / m_points.columns));
        SeedTile work{0, m_nearest.data(), nearestIsSet, newSeed, {}};
        const std::size_t columns = m_points.columns, lists = sums.size() / tiles, most = seedTilesAtOnce(columns);
        for (std::size_t list = 0; list < lists; list += most) {
            if (!candidates.empty())
                work.candidates = candidates.subspan(list * columns, std::min(most, lists - list) * columns);
            parallelFor(tiles, divideUp(48, columns), pacer, [&](std::size_t begin, std::size_t end) {
                SeedTile tile = work;
                for (tile.index = begin; tile.index < end; ++tile.index)
                    sumSeedTile(m_points, tile, &sums[list * tiles + tile.index], tiles);
            });
            work.nearestIsSet = m_nearest.size() > 0;
            work.newSeed = {};
        }
        return sums;
    }

    std::vector<float> chances(std::span<const std::size_t> tiles, std::span<const float> candidate) override {
        return seedChances(m_points, m_nearest.data(), tiles, candidate);
    }

private:
    PointsView m_points;
    Buffer<float> m_nearest;
};

} // namespace

std::vector<float> seedChances(const PointsView& points, const float* nearest, std::span<const std::size_t> tiles,
                               std::span<const float> candidate) {
    std::vector<float> all(tiles.size() * seedTileRows);
    std::array<std::uint8_t, seedTileRows> zeros{};
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const std::size_t first = tiles[i] * seedTileRows, rows = std::min(seedTileRows, points.rows - first);
        PointsView tile = points;
        tile.values += first;
        std::array<float, seedTileRows> distances;
        if (!candidate.empty()) labelledDistances(tile, 0, rows, candidate, {zeros.data()}, distances.data());
        for (std::size_t row = 0; row < rows; ++row)
            all[i * seedTileRows + row] =
                seedChance(points, first + row, nearest, candidate.empty() ? nullptr : &distances[row]);
    }
    return all;
}

std::unique_ptr<SeedDistances> makeSeedDistances(const PointsView& points) {
    return std::make_unique<CpuSeedDistances>(points);
}

} // namespace lloyd::cpu
