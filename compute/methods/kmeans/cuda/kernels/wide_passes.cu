#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

#include "compute/methods/kmeans/cuda/kernels/wide_batch.cuh"
#include "compute/methods/kmeans/rules/unit_rule.h"

namespace lloyd::cuda {
namespace {

constexpr int wideThreads = 128;
constexpr int wideBlocksPerMultiprocessor = 4;
constexpr std::size_t mostChangeBytes = 40 << 10;

/// Both sizes count centroid coordinates. A thread takes a few milliseconds for `sliceValues` of them.
constexpr std::size_t mostUnsliced = 1 << 19, sliceValues = 1 << 17;

/// The nearest centroid of each of four rows.
struct Nearest {
    float least[quadRows] = {INFINITY, INFINITY, INFINITY, INFINITY};
    int labels[quadRows] = {};
};

/// Searches the centroids in [begin, end) for the quad at `row`. `begin` is the first centroid of a group.
__device__ Nearest search(const Batch& batch, std::size_t row, int begin, int end) {
    const PointsView& points = batch.points;
    Nearest found;
    const float* centroids = batch.centroids + static_cast<std::size_t>(begin) * points.columns;
    for (int first = begin; first < end; first += centroidGroup) {
        float distances[centroidGroup][quadRows] = {};
        const float* column = points.values + row;
#pragma unroll 2
        for (int j = 0; j < points.columns; ++j, column += points.stride, centroids += centroidGroup) {
            const Quad rows = Quad::load(column);
#pragma unroll
            for (int g = 0; g < centroidGroup; g += 4) {
                const Quad four = Quad::load(centroids + g);
#pragma unroll
                for (int c = 0; c < 4; ++c) {
#pragma unroll
                    for (int i = 0; i < quadRows; ++i) {
                        const float difference = rows.value[i] - four.value[c];
                        distances[g + c][i] = fmaf(difference, difference, distances[g + c][i]);
                    }
                }
            }
        }
#pragma unroll
        for (int g = 0; g < centroidGroup; ++g) {
#pragma unroll
            for (int i = 0; i < quadRows; ++i) {
                if (distances[g][i] < found.least[i]) {
                    found.least[i] = distances[g][i];
                    found.labels[i] = first + g;
                }
            }
        }
    }
    return found;
}

__global__ void openRanksKernel(const Batch batch, int pass, RowRange range, std::size_t count, Rank* ranks) {
    if (isSkipped(batch, pass)) return;
    noteStart(batch, pass, range);
    for (std::size_t i = threadInGrid(); i < count; i += threadsInGrid()) ranks[i] = openRank;
}

/// Each layer of the grid searches its own subset of `slice` centroids.
__global__ void __launch_bounds__(wideThreads, wideBlocksPerMultiprocessor)
    rankSlicesKernel(const Batch batch, int pass, RowRange range, int firstSlice, int slice, Rank* ranks) {
    if (isSkipped(batch, pass)) return;
    const int begin = (firstSlice + static_cast<int>(blockIdx.y)) * slice;
    forEachQuad(threadInGrid(), range, [&](std::size_t row) {
        Rank* own = ranks + (row - range.begin);
        const Nearest found = search(batch, row, begin, min(batch.k, begin + slice));
        for (int i = 0; i < quadRows; ++i) atomicMin(own + i, makeRank(found.least[i], found.labels[i]));
    });
}

__device__ Nearest nearestIn(const Rank* ranks) {
    Nearest found;
    for (int i = 0; i < quadRows; ++i) {
        found.least[i] = distanceIn(ranks[i]);
        found.labels[i] = clusterIn(ranks[i]);
    }
    return found;
}

/// The assignment step. If `Ranked`, it takes the results of `rankSlicesKernel` instead of searching.
template <typename Label, bool Ranked>
__global__ void __launch_bounds__(wideThreads, wideBlocksPerMultiprocessor)
    assignWideKernel(const Batch batch, int pass, RowRange range, int changeBytes, const Rank* ranks) {
    extern __shared__ std::uint32_t changeMemory[];
    const PassLog& log = batch.log;
    if (isSkipped(batch, pass)) return;
    if (!Ranked) noteStart(batch, pass, range);
    const BlockSums changes(changeMemory, changeBytes, log.sumWords + 1, log.changes(pass));
    const bool assigned = batch.assigned || pass > 0;

    std::uint64_t moved = 0;
    forEachQuad(threadInGrid(), range, [&](std::size_t row) {
        const Nearest found = Ranked ? nearestIn(ranks + (row - range.begin)) : search(batch, row, 0, batch.k);
        const auto before = assigned ? LabelQuad<Label>::at(batch.labels, row) : LabelQuad<Label>{};
        const auto after =
            labelsFound(found.least, found.labels, assigned, before, [&] { log.field(pass, PassLog::Far) = 1; });
        if (assigned && before.word == after.word) return;
        LabelQuad<Label>::at(batch.labels, row) = after;
        if (!log.keepsSums()) return;
        moved += moveChanged(
            batch.points, batch.points.columns, batch.points.formats, row, assigned, before, after,
            [&](int i, int j) { return batch.points.at(row + i, j); },
            [&](unsigned word, std::int64_t amount) { changes.add(word, amount); });
    });
    moved = warpSum(moved);
    if (laneInWarp() == 0 && moved != 0) changes.add(log.sumWords + PassLog::Moved, static_cast<std::int64_t>(moved));
    changes.flush();
}

/// The update step, with one block for each cluster.
__global__ void updateWideKernel(const Batch batch, int pass) {
    if (isSkipped(batch, pass)) return;
    const PointsView& points = batch.points;
    const auto cluster = static_cast<int>(blockIdx.x);
    const auto thread = static_cast<int>(threadIdx.x);
    const int stride = wordsPerCluster(points.columns, points.words);
    std::int64_t* sums = batch.sums + std::size_t{blockIdx.x} * stride;
    const std::int64_t* changes = batch.log.changes(pass) + std::size_t{blockIdx.x} * stride;
    for (int i = thread; i < stride; i += wideThreads)
        sums[i] = (batch.assigned || pass > 0 ? sums[i] : 0) + changes[i];
    __syncthreads();

    if (cluster >= batch.locked && sums[0] != 0) {
        for (int j = thread; j < points.columns; j += wideThreads)
            batch.centroids[groupedIndex(cluster, j, points.columns)] =
                clusterMean(sums, points.formats[j], j, points.columns, points.words);
    }
    if (thread == 0 && cluster >= batch.locked && sums[0] == 0) addToWord(&batch.log.field(pass, PassLog::Halt), 1);
    if (thread == 0 && cluster == 0 && batch.log.leftRows(pass)) addToWord(&batch.log.field(pass, PassLog::Halt), 1);
    if (thread == 0 && cluster == batch.k - 1) batch.log.field(pass, PassLog::End) = deviceClock();
}

/// One warp for each cluster. After a pass that was skipped, it changes nothing.
__global__ void scaleToUnitsKernel(float* centroids, int columns) {
    static_assert(UnitRule::lanes == warpLanes);
    const auto coordinate = [=](int column) -> float& { return centroids[groupedIndex(blockIdx.x, column, columns)]; };
    const auto lane = static_cast<int>(threadIdx.x);
    const double own = UnitRule::squaresOfLane(lane, columns, coordinate);
    double squares = 0;
    for (int other = 0; other < warpLanes; ++other) squares += __shfl_sync(~0U, own, other);
    const UnitRule rule(squares);
    for (int j = lane; j < columns; j += warpLanes) coordinate(j) = rule.apply(coordinate(j), j);
}

Grid gridFor(const Queue& queue, const void* kernel, RowRange range, std::size_t sharedBytes) {
    const DeviceInfo& device = *queue.device;
    const int each = std::min(wideBlocksPerMultiprocessor, fittingBlocks(device, kernel, wideThreads, sharedBytes));
    return {Grid::Striding,
            std::min<std::size_t>(divideUp(range.size(), wideThreads * quadRows), each * device.multiprocessors),
            wideThreads, sharedBytes};
}

/// Returns the shared memory in which a block accumulates its changes: normally its share of the multiprocessor's.
/// Larger sums get more, at the cost of occupancy, and the largest get none and go straight to the log.
std::size_t changeBytesFor(const DeviceInfo& device, const PassLog& log) {
    const std::size_t needed = (log.sumWords + 1) * sizeof(std::int64_t);
    if (!log.keepsSums() || needed > mostChangeBytes) return 0;
    const std::size_t share = device.sharedPerMultiprocessor / wideBlocksPerMultiprocessor - device.sharedReserved;
    return std::clamp(share, needed, mostChangeBytes);
}

template <bool Ranked>
void launchAssign(const Queue& queue, const Batch& batch, int pass, RowRange range, const Rank* ranks) {
    const auto kernel =
        batch.labels.wide ? assignWideKernel<std::uint16_t, Ranked> : assignWideKernel<std::uint8_t, Ranked>;
    const std::size_t changeBytes = changeBytesFor(*queue.device, batch.log);
    launch(queue, gridFor(queue, addressOf(kernel), range, changeBytes), kernel, batch, pass, range,
           static_cast<int>(changeBytes), ranks);
}

} // namespace

void assignWide(const Queue& queue, const Batch& batch, int pass, RowRange range) {
    launchAssign<false>(queue, batch, pass, range, nullptr);
}

bool needsSlices(int columns, int k) {
    return static_cast<std::size_t>(k) * columns > mostUnsliced;
}

void assignInSlices(const Queue& queue, const Batch& batch, int pass, RowRange range, std::size_t centroidsAtOnce,
                    Rank* ranks) {
    const std::size_t count = roundUp(range.size(), quadRows);
    launch(queue, count, openRanksKernel, batch, pass, range, count, ranks);
    const auto slice = static_cast<int>(roundUp(divideUp(sliceValues, batch.points.columns), centroidGroup));
    const std::size_t slices = divideUp(batch.k, slice), step = divideUp(slices, divideUp(batch.k, centroidsAtOnce));
    Grid grid = gridFor(queue, addressOf(rankSlicesKernel), range, 0);
    for (std::size_t first = 0; first < slices; first += step) {
        grid.layers = std::min(step, slices - first);
        launch(queue, grid, rankSlicesKernel, batch, pass, range, static_cast<int>(first), slice, ranks);
    }
    launchAssign<true>(queue, batch, pass, range, ranks);
}

void updateWide(const Queue& queue, const Batch& batch, int pass) {
    launch(queue, Grid{Grid::Queued, static_cast<std::size_t>(batch.k), wideThreads}, updateWideKernel, batch, pass);
}

void scaleToUnitsWide(const Queue& queue, const Batch& batch) {
    launch(queue, Grid{Grid::Queued, static_cast<std::size_t>(batch.k), warpLanes}, scaleToUnitsKernel, batch.centroids,
           batch.points.columns);
}

} // namespace lloyd::cuda
