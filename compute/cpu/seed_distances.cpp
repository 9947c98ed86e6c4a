#include "compute/cpu/seed_distances.h"

#include "compute/core/parallel.h"
#include "compute/cpu/vector_loops.h"
#include "compute/kmeans/seed_tiles.h"

#include <algorithm>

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
        return chancesOnHost(m_points, m_nearest.data(), tiles, candidate);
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
