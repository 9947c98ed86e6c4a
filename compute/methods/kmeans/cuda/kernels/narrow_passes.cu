#include "compute/methods/kmeans/cuda/kernels/narrow_passes.h"

#include "compute/cuda/device/grid_sums.cuh"
#include "compute/methods/kmeans/cuda/kernels/tile_pass.cuh"

namespace lloyd::cuda {
namespace {

/// Each multiprocessor runs one large block, because the grid-wide sum is quicker with fewer blocks.
constexpr int narrowThreads = 1024;
constexpr int changeBytes = 24 << 10;

/// A run's state in shared memory. Every block keeps a copy, and makes the same update to it after each pass.
template <int Columns>
struct SharedRun {
    static constexpr int mostWords = maxNarrowClusters * wordsPerCluster(Columns, 2);
    static_assert((mostWords + PassLog::FieldCount + inertiaBinCount) * sizeof(std::int64_t) <= changeBytes);

    float4 centroids[maxNarrowClusters];
    std::int64_t sums[mostWords];
    std::int64_t fields[PassLog::Halt + 1]; ///< The record fields of the latest pass.
    std::int64_t launchStart, passStart;
    std::uint32_t changes[changeBytes / sizeof(std::uint32_t)];
    double formats[Columns * sizeof(ColumnFormat) / sizeof(double)];

    __device__ float& coordinate(int cluster, int column) { return (&centroids[cluster].x)[column]; }
};

/// Tries every centroid for every row. A thread has the same rows in every pass, so it alone touches their labels.
template <int Columns>
__device__ void assignRows(const PointsView& points, LabelsView labels, NarrowPass& pass) {
    forEachQuad(dealtWarp() * warpLanes + laneInWarp(), {0, points.rows}, [&](std::size_t row) {
        const auto rows = NarrowRows<Columns>::load(points, labels, row);
        NarrowSearch search;
#pragma unroll 4
        for (int c = 0; c < pass.k; ++c) search.consider(rows, pass.centroids[c], c);
        const NarrowLabels after = pass.take(points, row, rows, search);
        if (!pass.assigned || after.word != rows.labels.word) NarrowLabels::at(labels, row) = after;
    });
}

template <int Columns, bool Sorted>
__global__ void __launch_bounds__(narrowThreads, 1)
    narrowPassesKernel(const Batch batch, const __grid_constant__ NarrowExtras extras) {
    __shared__ SharedRun<Columns> run;
    const PassLog& log = batch.log;
    const auto thread = static_cast<int>(threadIdx.x);
    const auto sumWords = static_cast<int>(log.sumWords), recordWords = static_cast<int>(log.recordWords());
    const int stride = wordsPerCluster(Columns, batch.points.words);
    // The last warp keeps the time, because it has the least other work.
    const bool keepsTime = blockIdx.x == 0 && thread == narrowThreads - 1;
    if (keepsTime) run.launchStart = run.passStart = deviceClock();
    auto* formats = reinterpret_cast<ColumnFormat*>(run.formats);

    PointsView points = batch.points;
    points.columns = Columns; // A constant lets the compiler unroll the loops over columns.

#pragma unroll 1
    for (int i = thread; i < batch.k * Columns; i += narrowThreads)
        run.coordinate(i / Columns, i % Columns) = extras.start[i];
    if (thread < Columns) formats[thread] = batch.points.formats[thread];
#pragma unroll 1
    for (int i = thread; i < sumWords; i += narrowThreads) run.sums[i] = batch.assigned ? batch.sums[i] : 0;
    BlockSums changes(run.changes, changeBytes, sumWords + PassLog::Far + 1, nullptr);

    for (int pass = 0; pass < batch.passes; ++pass) {
        const bool sumsInertia = extras.sumsInertia && pass == batch.passes - 1;
        const int count = sumsInertia ? recordWords + inertiaBinCount : sumWords + PassLog::Far + 1;
        if (sumsInertia) changes = {run.changes, changeBytes, static_cast<std::size_t>(count), nullptr};
        NarrowPass work{
            run.centroids, formats, batch.k, batch.assigned || pass > 0, changes, sumsInertia ? recordWords : 0};
        if constexpr (Sorted)
            assignTiles<Columns>(points, batch.labels, extras.tiles, work);
        else
            assignRows<Columns>(points, batch.labels, work);
        if (work.moved != 0) changes.addShared(sumWords + PassLog::Moved, static_cast<std::int64_t>(work.moved));
        if (keepsTime && deviceClock() - run.launchStart > extras.nanoseconds)
            changes.addShared(sumWords + PassLog::Halt, 1);

        sumOverGrid(changes, count, extras.exchange + 2 * pass * recordWords, [&](int index, std::int64_t total) {
            if (index < sumWords)
                run.sums[index] += total;
            else if (index <= sumWords + PassLog::Halt)
                run.fields[index - sumWords] = total;
            if (blockIdx.x == 0) log.changes(pass)[index] = total;
        });
        if (keepsTime) {
            log.field(pass, PassLog::Start) = run.passStart;
            log.field(pass, PassLog::End) = run.passStart = deviceClock();
            log.field(pass, PassLog::Abandoned) = 0;
            if (pass + 1 < batch.passes) log.field(pass + 1, PassLog::End) = 0;
        }

        bool empty = false;
#pragma unroll 1
        for (int i = batch.locked * Columns + thread; i < batch.k * Columns; i += narrowThreads) {
            const int cluster = i / Columns, column = i % Columns;
            const std::int64_t* sums = &run.sums[cluster * stride];
            empty = empty || sums[0] == 0;
            if (sums[0] != 0)
                run.coordinate(cluster, column) = clusterMean(sums, formats[column], column, Columns, points.words);
        }
        const bool anyEmpty = __syncthreads_or(empty) != 0;
        if (run.fields[PassLog::Halt] != 0 || endsBatch(run.fields[PassLog::Moved], anyEmpty, batch.stopEarly)) break;
    }
    if (blockIdx.x != 0) return;
#pragma unroll 1
    for (int i = thread; i < sumWords; i += narrowThreads) batch.sums[i] = run.sums[i];
}

template <bool Sorted>
auto kernelFor(int columns) {
    return columns == 2 ? narrowPassesKernel<2, Sorted>
                        : (columns == 3 ? narrowPassesKernel<3, Sorted> : narrowPassesKernel<4, Sorted>);
}

} // namespace

void runNarrowPasses(const Queue& queue, Batch batch, NarrowExtras extras) {
    const auto kernel = (extras.tiles.values ? kernelFor<true> : kernelFor<false>)(batch.points.columns);
    // Small data gets few blocks. With a larger k each row costs more, so a block gets fewer rows.
    const std::size_t rowsPerBlock = batch.k <= 16 ? 4096 : 512;
    const std::size_t blocks =
        std::min<std::size_t>(divideUp(batch.points.rows, rowsPerBlock), queue.device->multiprocessors);
    void* arguments[] = {&batch, &extras};
    launchKernel(queue, {Grid::Cooperative, blocks, narrowThreads}, addressOf(kernel), arguments);
}

} // namespace lloyd::cuda
