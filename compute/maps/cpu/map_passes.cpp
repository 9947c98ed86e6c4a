#include "compute/maps/cpu/map_passes.h"

#include "compute/core/parallel.h"
#include "compute/maps/cpu/map_loops.h"

namespace lloyd::cpu {
namespace {

using namespace maps;

class CpuMapPasses final : public MapPasses {
public:
    CpuMapPasses(const PointsView& points, Pacer& pacer) : m_points(points), m_pacer(pacer) {}

    Array<void> allocateBytes(std::size_t bytes) override { return {allocateAligned(bytes), std::free}; }
    void uploadBytes(const void* host, void* to, std::size_t bytes) override { copy(host, to, bytes); }
    void downloadBytes(const void* from, void* host, std::size_t bytes) override { copy(from, host, bytes); }

    void copyRows(CopyRow step) override {
        step.points = m_points;
        runEach(step, m_points.rows, 20.0 * step.pitch);
    }

    void run(const MapStep& step, std::size_t items, double operations) override {
        std::visit([&](const auto& each) { runEach(each, items, operations); }, step);
    }

    void search(const SearchJob& job, std::span<const SearchTile> tiles) override {
        parallelFor(tiles.size(), 1, m_pacer, [&](std::size_t tile, std::size_t) { searchTile(job, tiles[tile]); });
    }

private:
    void copy(const void* from, void* to, std::size_t bytes) {
        parallelFor(bytes, 1 << 20, m_pacer, [=](std::size_t begin, std::size_t end) {
            std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin, end - begin);
        });
    }

    template <typename Step>
    void runEach(const Step& step, std::size_t items, double operations) {
        constexpr double operationsPerTask = 2e6;
        const std::size_t grain =
            roundUp(static_cast<std::size_t>(operationsPerTask / operations) + 1, Epoch::groupRows);
        parallelFor(items, grain, m_pacer, [&](std::size_t begin, std::size_t end) {
            if constexpr (std::is_same_v<Step, Epoch>)
                moveRows(step, begin, end);
            else
                for (std::size_t item = begin; item < end; ++item) step(item);
        });
    }

    PointsView m_points;
    Pacer& m_pacer;
};

} // namespace

std::unique_ptr<MapPasses> makeMapPasses(const PointsView& points, Pacer& pacer) {
    return std::make_unique<CpuMapPasses>(points, pacer);
}

} // namespace lloyd::cpu
