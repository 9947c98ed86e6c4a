#include "compute/cuda/kernels/narrow_passes.h"

#include "compute/cuda/kernels/tile_pass.cuh"

#include <cooperative_groups.h>

namespace lloyd::cuda {
namespace {

/// One large block on each multiprocessor: the fewer the blocks, the quicker they all synchronize.
constexpr int narrowThreads = 1024;
constexpr int changeBytes = 24 << 10;

/// Every block keeps its own copy of the run, and makes the same update to it after each pass.
template <int Columns>
struct SharedRun {
    static constexpr int mostWords = maxNarrowClusters * wordsPerCluster(Columns, 2);
    static_assert((mostWords + PassLog::FieldCount + inertiaBinCount) * sizeof(std::int64_t) <= changeBytes);

    float4 centroids[maxNarrowClusters];
    std::int64_t sums[mostWords];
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
    narrowPassesKernel(const Batch batch, const SortedTiles tiles, bool sumsInertia, std::int64_t nanoseconds) {
    __shared__ SharedRun<Columns> run;
    const PassLog& log = batch.log;
    const auto thread = static_cast<int>(threadIdx.x);
    const auto sumWords = static_cast<int>(log.sumWords);
    const int stride = wordsPerCluster(Columns, batch.points.words);
    const bool keepsTime = threadInGrid() == 0;
    const std::int64_t start = keepsTime ? deviceClock() : 0;
    auto* formats = reinterpret_cast<ColumnFormat*>(run.formats);

    // Each of the first k x Columns threads looks after one coordinate of one centroid.
    const int cluster = thread / Columns, column = thread % Columns;
    if (cluster < batch.k) run.coordinate(cluster, column) = batch.centroids[thread];
    if (thread < Columns) formats[thread] = batch.points.formats[thread];
    for (int i = thread; i < sumWords; i += narrowThreads) run.sums[i] = batch.assigned ? batch.sums[i] : 0;
    BlockSums changes(run.changes, changeBytes, sumWords + 1, log.changes(0));
    if (keepsTime) log.field(0, PassLog::Start) = start;

    for (int pass = 0; pass < batch.passes; ++pass) {
        const int firstBin = sumsInertia && pass == batch.passes - 1 ? static_cast<int>(log.recordWords()) : 0;
        if (firstBin != 0) changes = {run.changes, changeBytes, log.recordWords() + inertiaBinCount, log.changes(0)};
        NarrowPass work{run.centroids, formats, batch.k, batch.assigned || pass > 0, changes, firstBin};
        if constexpr (Sorted)
            assignTiles<Columns>(batch.points, batch.labels, tiles, work);
        else
            assignRows<Columns>(batch.points, batch.labels, work);
        if (work.moved != 0) changes.addShared(sumWords + PassLog::Moved, static_cast<std::int64_t>(work.moved));
        changes.flush(pass * log.recordWords());
        if (keepsTime && deviceClock() - start > nanoseconds) log.field(pass, PassLog::Halt) = 1;
        cooperative_groups::this_grid().sync();

        const std::int64_t moved = __ldcg(&log.field(pass, PassLog::Moved));
        const bool timeIsUp = __ldcg(&log.field(pass, PassLog::Halt)) != 0;
        for (int i = thread; i < sumWords; i += narrowThreads) run.sums[i] += __ldcg(log.changes(pass) + i);
        __syncthreads();

        const bool movable = cluster >= batch.locked && cluster < batch.k;
        const bool empty = movable && run.sums[cluster * stride] == 0;
        if (movable && !empty)
            run.coordinate(cluster, column) =
                clusterMean(&run.sums[cluster * stride], formats[column], column, Columns, batch.points.words);
        const bool anyEmpty = __syncthreads_or(empty) != 0;
        if (keepsTime) {
            const std::int64_t now = log.field(pass, PassLog::End) = deviceClock();
            if (pass + 1 < batch.passes) log.field(pass + 1, PassLog::Start) = now;
        }
        if (timeIsUp || endsBatch(moved, anyEmpty, batch.stopEarly)) break;
    }

    if (blockIdx.x != 0) return;
    for (int i = thread; i < sumWords; i += narrowThreads) batch.sums[i] = run.sums[i];
}

template <bool Sorted>
auto kernelFor(int columns) {
    return columns == 2 ? narrowPassesKernel<2, Sorted>
                        : (columns == 3 ? narrowPassesKernel<3, Sorted> : narrowPassesKernel<4, Sorted>);
}

} // namespace

void runNarrowPasses(const Queue& queue, Batch batch, SortedTiles tiles, bool sumsInertia, double milliseconds) {
    const auto kernel = (tiles.values ? kernelFor<true> : kernelFor<false>)(batch.points.columns);
    // Few rows get few blocks, but not so few that one has many centroids to try for a great many rows.
    const std::size_t rowsPerBlock = batch.k <= 16 ? 4096 : 512;
    const std::size_t blocks = std::min<std::size_t>(divideUp(batch.points.rows, rowsPerBlock), queue.multiprocessors);
    auto nanoseconds = static_cast<std::int64_t>(milliseconds * 1e6);
    void* arguments[] = {&batch, &tiles, &sumsInertia, &nanoseconds};
    checkCuda(
        cudaLaunchCooperativeKernel(kernel, static_cast<unsigned>(blocks), narrowThreads, arguments, 0, queue.stream));
}

} // namespace lloyd::cuda
