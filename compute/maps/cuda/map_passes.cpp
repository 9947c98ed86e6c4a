#include "compute/maps/cuda/map_passes.h"

#include "compute/core/inner_pacers.h"
#include "compute/cuda/launch_sizer.h"
#include "compute/maps/cuda/map_kernels.h"

namespace lloyd::cuda {
namespace {

using namespace maps;

class CudaMapPasses final : public MapPasses {
public:
    CudaMapPasses(PointStore& points, Pacer& pacer)
        : m_points(points),
          m_context(*points.context),
          m_pacer(pacer),
          m_searchSizer(m_context.itemsPerLaunch(1), m_context.itemsPerLaunch(1)) {}

    Array<void> allocateBytes(std::size_t bytes) override {
        const auto buffer = std::make_shared<DeviceBuffer<std::byte>>(m_context.allocate<std::byte>(bytes));
        return {buffer, buffer->data()};
    }

    // A transfer polls, but does not report its own progress in place of the stage's.
    void uploadBytes(const void* host, void* to, std::size_t bytes) override {
        if (bytes <= m_context.landing().size()) return m_context.uploadSmall(host, to, bytes);
        m_context.upload(host, to, bytes, m_polling);
    }

    void downloadBytes(const void* from, void* host, std::size_t bytes) override {
        m_context.download(from, host, bytes, m_polling);
        m_queued = 0;
    }

    void copyRows(CopyRow step) override {
        m_points.forChunks(200.0 * step.pitch, m_polling, [&](const RowChunk& chunk) {
            step.points = chunk.points;
            runStep(chunk.queue, step, chunk.rows);
        });
    }

    void run(const MapStep& step, std::size_t items, double operations) override {
        const std::size_t most = roundUp(m_context.itemsPerLaunch(operations), RowRange::alignment);
        m_context.forRanges(items, most, m_pacer, [&](RowRange range) { runStep(m_context.queue(), step, range); });
        m_queued += m_context.estimateMilliseconds(operations * static_cast<double>(items));
        if (m_queued >= Pacer::sliceMilliseconds) settle();
    }

    void search(const SearchJob& job, std::span<const SearchTile> tiles) override {
        const Array<SearchTile> uploaded = upload(tiles);
        const auto leastTiles = static_cast<std::size_t>(m_context.device().multiprocessors);
        const std::size_t perCandidate = std::size_t{SearchTile::mostQueries} * (2 * job.pitch + 16);
        for (std::size_t begin = 0, end = 0; begin < tiles.size(); begin = end) {
            std::size_t operations = 0;
            for (; end < tiles.size() && (operations < m_searchSizer.items() || end - begin < leastTiles); ++end)
                operations += perCandidate * roundUp(tiles[end].candidates, SearchTile::mostQueries);
            Stopwatch watch(m_pacer);
            searchTiles(m_context.queue(), job, uploaded.get() + begin, end - begin);
            settle();
            m_searchSizer.record(operations, watch.lap());
        }
    }

private:
    void settle() {
        m_context.synchronize();
        m_queued = 0;
        m_pacer.poll();
    }

    PointStore& m_points;
    Context& m_context;
    Pacer& m_pacer;
    Pacer m_polling = pollingOnly(m_pacer);
    LaunchSizer m_searchSizer; ///< Its items are operations.
    double m_queued = 0;       ///< The estimated milliseconds of the launches that nothing has waited for.
};

} // namespace

std::unique_ptr<MapPasses> makeMapPasses(PointStore& points, Pacer& pacer) {
    return std::make_unique<CudaMapPasses>(points, pacer);
}

} // namespace lloyd::cuda
