#include "compute/cuda/kernels/narrow_passes.h"

#include "compute/cuda/kernels/moves.cuh"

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
    static_assert((mostWords + 1) * sizeof(std::int64_t) <= changeBytes);

    float4 centroids[maxNarrowClusters];
    std::int64_t sums[mostWords];
    std::uint32_t changes[changeBytes / sizeof(std::uint32_t)];
    double formats[Columns * sizeof(ColumnFormat) / sizeof(double)];

    __device__ float& coordinate(int cluster, int column) { return (&centroids[cluster].x)[column]; }
};

template <int Columns>
__device__ LabelQuad<std::uint8_t> nearestOf(const PointsView& points, std::size_t row, const Quad (&rows)[Columns],
                                             const float4* centroids, int k) {
    float least[quadRows] = {INFINITY, INFINITY, INFINITY, INFINITY};
    int labels[quadRows] = {};
#pragma unroll 4
    for (int c = 0; c < k; ++c) {
        const float4 packed = centroids[c];
        const float centroid[4] = {packed.x, packed.y, packed.z, packed.w};
#pragma unroll
        for (int i = 0; i < quadRows; ++i) {
            float difference = rows[0].value[i] - centroid[0];
            float distance = difference * difference;
#pragma unroll
            for (int j = 1; j < Columns; ++j) {
                difference = rows[j].value[i] - centroid[j];
                distance = fmaf(difference, difference, distance);
            }
            if (distance < least[i]) {
                least[i] = distance;
                labels[i] = c;
            }
        }
    }
    return settled<std::uint8_t>(points, row, k, least, labels, [=](int c, int j) { return (&centroids[c].x)[j]; });
}

/// A thread has the same rows in every pass, so it alone reads and writes their labels.
template <int Columns>
__device__ void assignRows(const Batch& batch, bool assigned, const SharedRun<Columns>& run, const BlockSums& changes) {
    using Labels = LabelQuad<std::uint8_t>;
    const PointsView& points = batch.points;
    const auto* formats = reinterpret_cast<const ColumnFormat*>(run.formats);
    // Warps are dealt to the blocks in turn, so that the last, partial round is spread over all of them.
    const std::size_t warp = threadIdx.x / warpLanes * gridDim.x + blockIdx.x;
    std::uint64_t moved = 0;
    forEachQuad(warp * warpLanes + laneInWarp(), {0, points.rows}, [&](std::size_t row) {
        Quad rows[Columns];
#pragma unroll
        for (int j = 0; j < Columns; ++j) rows[j] = Quad::load(points.column(j) + row);
        const Labels before = assigned ? Labels::at(batch.labels, row) : Labels{};
        const Labels after = nearestOf(points, row, rows, run.centroids, batch.k);
        if (assigned && before.word == after.word) return;
        Labels::at(batch.labels, row) = after;
        moved += moveChanged(
            points, Columns, formats, row, assigned, before, after, [&](int i, int j) { return rows[j].pick(i); },
            [&](unsigned word, std::int64_t amount) { changes.addShared(static_cast<int>(word), amount); });
    });
    if (moved != 0) changes.addShared(static_cast<int>(batch.log.sumWords) + PassLog::Moved, moved);
}

template <int Columns>
__global__ void __launch_bounds__(narrowThreads, 1) narrowPassesKernel(const Batch batch, std::int64_t nanoseconds) {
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
    for (int i = thread; i < sumWords; i += narrowThreads) run.sums[i] = batch.sums[i];
    const BlockSums changes(run.changes, changeBytes, sumWords + 1, log.changes(0));

    for (int pass = 0; pass < batch.passes; ++pass) {
        assignRows(batch, batch.assigned || pass > 0, run, changes);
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
        if (keepsTime) log.field(pass, PassLog::Clock) = deviceClock();
        if (timeIsUp || endsBatch(moved, anyEmpty, batch.stopEarly)) break;
    }

    if (blockIdx.x != 0) return;
    for (int i = thread; i < sumWords; i += narrowThreads) batch.sums[i] = run.sums[i];
    if (keepsTime) log.startClock() = start;
}

} // namespace

void runNarrowPasses(const Queue& queue, const Batch& batch, double milliseconds) {
    const int columns = batch.points.columns;
    const auto kernel =
        columns == 2 ? narrowPassesKernel<2> : (columns == 3 ? narrowPassesKernel<3> : narrowPassesKernel<4>);
    // Few rows get few blocks, but not so few that one has many centroids to try for a great many rows.
    const std::size_t rowsPerBlock = batch.k <= 16 ? 4096 : 512;
    const std::size_t blocks = std::min<std::size_t>(divideUp(batch.points.rows, rowsPerBlock), queue.multiprocessors);
    Batch argument = batch;
    auto nanoseconds = static_cast<std::int64_t>(milliseconds * 1e6);
    void* arguments[] = {&argument, &nanoseconds};
    checkCuda(
        cudaLaunchCooperativeKernel(kernel, static_cast<unsigned>(blocks), narrowThreads, arguments, 0, queue.stream));
}

} // namespace lloyd::cuda
