#include "compute/cpu/seed_distances.h"

#include "compute/core/parallel.h"
#include "compute/cpu/vector_loops.h"
#include "compute/kmeans/seed_tiles.h"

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
        parallelFor(tiles, divideUp(48, m_points.columns), pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t tile = begin; tile < end; ++tile)
                sumSeedTile(m_points, {tile, m_nearest.data(), nearestIsSet, newSeed, candidates}, &sums[tile], tiles);
        });
        return sums;
    }

    std::vector<float> chances(std::span<const std::size_t> tiles, std::span<const float> candidate) override {
        if (candidate.empty()) return chancesOnHost(m_points, m_nearest.data(), tiles, {});
        // The same on vectors, since with many columns this would take longer than the pass.
        std::vector<float> all(tiles.size() * seedTileRows);
        std::array<std::uint8_t, seedTileRows> zeros{};
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            const std::size_t first = tiles[i] * seedTileRows, rows = std::min(seedTileRows, m_points.rows - first);
            PointsView tile = m_points;
            tile.values += first;
            std::array<float, seedTileRows> distances;
            labelledDistances(tile, 0, rows, candidate, {zeros.data()}, distances.data());
            for (std::size_t row = 0; row < rows; ++row)
                all[i * seedTileRows + row] =
                    static_cast<float>(m_points.weight(first + row)) *
                    (m_nearest.size() > 0 ? std::min(m_nearest[first + row], distances[row]) : distances[row]);
        }
        return all;
    }

private:
    PointsView m_points;
    Buffer<float> m_nearest;
};

} // namespace

std::unique_ptr<SeedDistances> makeSeedDistances(const PointsView& points) {
    return std::make_unique<CpuSeedDistances>(points);
}

} // namespace lloyd::cpu
