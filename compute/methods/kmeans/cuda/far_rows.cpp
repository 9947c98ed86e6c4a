#include "compute/methods/kmeans/cuda/far_rows.h"

#include "compute/cuda/launch_sizer.h"
#include "compute/methods/kmeans/cuda/kernels/far_search.h"

namespace lloyd::cuda {
namespace {

/// The number of centroid coordinates that one task reads, unless a single centroid has more.
constexpr int sliceValues = 1024;

/// The first launch assumes that double is this much slower than float32, the worst of any card.
constexpr int slowestDouble = 64;

/// Returns how many rows and task results to buffer at a time, within a quarter of the available memory.
std::size_t capacityFor(const DeviceMemory& memory, std::size_t tasks) {
    constexpr std::size_t most = 1 << 20, roomEach = 4 * (sizeof(std::uint32_t) + sizeof(FarCandidate));
    return roundUp(memory.room(std::min(most, tasks) * roomEach) / roomEach + 1, RowRange::alignment);
}

void runTasks(const Queue& queue, const Batch& batch, const FarSearch& search, LaunchSizer& sizer, Pacer& pacer) {
    for (std::size_t first = 0; first < search.tasks();) {
        const std::size_t count = std::min(sizer.items(), search.tasks() - first);
        Stopwatch watch(pacer);
        searchFarRows(queue, batch, search, first, count);
        checkCuda(cudaStreamSynchronize(queue.stream));
        sizer.record(count, watch.lap());
        pacer.poll();
        first += count;
    }
}

} // namespace

void settleFarRows(PointStore& points, Batch batch, Pacer& pacer) {
    Context& context = *points.context;
    const auto range = context.profile("far rows");
    const int columns = batch.points.columns;
    const int sliceCentroids = std::min(batch.k, static_cast<int>(divideUp(sliceValues, columns)));
    const std::size_t slices = divideUp(batch.k, sliceCentroids);
    const std::size_t capacity = capacityFor(context.memory(), points.info.rows * slices);
    const auto rows = context.allocate<std::uint32_t>(capacity);
    const auto count = context.allocate<std::uint32_t>(1);
    const auto candidates = context.allocate<FarCandidate>(std::max(capacity, slices));
    const std::size_t rowsAtOnce = candidates.size() / slices;

    // Each coordinate takes two conversions, a subtraction, a multiplication and an addition.
    const std::size_t firstTasks = context.itemsPerLaunch(slowestDouble * sliceCentroids * (5.0 * columns + 1));
    LaunchSizer sizer(firstTasks, slowestDouble * firstTasks);
    const ChunkLimits limits{std::min(capacity, points.chunkRows(points.movingCost())), 1};
    points.forChunks(limits, pacer, [&](const RowChunk& chunk) {
        const PointStore::Hold hold(points);
        batch.points = chunk.points;
        checkCuda(cudaMemsetAsync(count.data(), 0, sizeof(std::uint32_t), chunk.queue.stream));
        listFarRows(chunk.queue, batch, chunk.rows, rows.data(), count.data());
        checkCuda(cudaStreamSynchronize(chunk.queue.stream));
        const std::size_t listed = context.toHost(count).front();
        for (std::size_t first = 0; first < listed; first += rowsAtOnce) {
            const FarSearch search{rows.data() + first, std::min(rowsAtOnce, listed - first), sliceCentroids,
                                   static_cast<int>(slices), candidates.data()};
            runTasks(chunk.queue, batch, search, sizer, pacer);
            moveFarRows(chunk.queue, batch, search);
        }
    });
    context.synchronize();
}

} // namespace lloyd::cuda
