#include "compute/methods/kmeans/cuda/seed_distances.h"

#include "compute/methods/kmeans/cpu/seed_distances.h"
#include "compute/methods/kmeans/cuda/kernels/seed_sums.h"

#include <algorithm>

namespace lloyd::cuda {
namespace {

class CudaSeedDistances : public SeedDistances {
public:
    CudaSeedDistances(Context& context, PointStore& points) : m_context(context), m_points(points) {}

    std::vector<float> tileSums(std::span<const float> newSeed, std::span<const float> candidates,
                                Pacer& pacer) override {
        const auto range = m_context.profile("seeding");
        const PointsView points = m_points.view();
        const bool nearestIsSet = m_nearest.size() > 0;
        if (!newSeed.empty() && !nearestIsSet) m_nearest = m_points.allocateForRows<float>(points.rows);
        std::vector<float> both(candidates.begin(), candidates.end());
        both.insert(both.end(), newSeed.begin(), newSeed.end());
        const auto onDevice = m_context.toDevice(both);
        const auto count = static_cast<int>(candidates.size() / points.columns);
        const auto sums = m_context.allocate<float>(divideUp(points.rows, seedTileRows) * std::max(count, 1));

        const float* seed = newSeed.empty() ? nullptr : onDevice.data() + candidates.size();
        SeedRound round{points, m_nearest.data(), nearestIsSet, seed, onDevice.data(), count, sums.data()};
        m_points.forChunks(2 * m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
            round.points = chunk.points;
            sumSeedTiles(chunk.queue, round, chunk.rows);
        });
        return m_context.toHost(sums);
    }

    std::vector<float> chances(std::span<const std::size_t> tiles, std::span<const float> candidate) override {
        std::vector<float> found;
        const auto list = [&] {
            const auto tileList = m_context.toDevice(tiles);
            const auto point = m_context.toDevice(candidate);
            const auto all = m_context.allocate<float>(tiles.size() * seedTileRows);
            listChances(m_context.queue(), m_points.view(), m_nearest.data(), point.data(), tileList.data(),
                        tiles.size(), all.data());
            found = m_context.toHost(all);
        };
        if (m_points.tryOnDevice(list)) return found;
        if (m_nearest.isOnDevice()) followPointsToHost();
        return cpu::seedChances(m_points.host.view, m_nearest.data(), tiles, candidate);
    }

private:
    /// Moves the distances to pinned host memory, after the points were evicted in the middle of the seeding.
    void followPointsToHost() {
        DeviceBuffer<float> onHost = m_points.allocateForRows<float>(m_nearest.size());
        checkCuda(cudaMemcpyAsync(onHost.data(), m_nearest.data(), m_nearest.size() * sizeof(float),
                                  cudaMemcpyDeviceToHost, m_context.queue().stream));
        m_context.synchronize();
        m_nearest = std::move(onHost);
    }

    Context& m_context;
    PointStore& m_points;
    DeviceBuffer<float> m_nearest;
};

} // namespace

std::unique_ptr<SeedDistances> makeSeedDistances(Context& context, PointStore& points) {
    return std::make_unique<CudaSeedDistances>(context, points);
}

} // namespace lloyd::cuda
