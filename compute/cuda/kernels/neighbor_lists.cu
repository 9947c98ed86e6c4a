#include "compute/cuda/kernels/neighbor_lists.h"

#include "compute/cuda/kernels/neighbor_bound.cuh"

#include <cuda_fp16.h>

#include <cfloat>

namespace lloyd::cuda {
namespace {

__device__ float addSquares(float sum, const uint4& vector) {
    for (const unsigned word : {vector.x, vector.y, vector.z, vector.w}) {
        const float2 two = __half22float2(reinterpret_cast<const __half2&>(word));
        sum = fmaf(two.y, two.y, fmaf(two.x, two.x, sum));
    }
    return sum;
}

__global__ void placeKernel(const HalfRows rounded, RowRange rows, const Targets targets) {
    const std::size_t own = threadInGrid(), row = rows.begin + own;
    const bool real = row < targets.count;
    const std::size_t place = real ? row * targets.step % targets.count : row;
    float square = 0;
#pragma unroll 4
    for (int i = 0; i < rounded.rowVectors(); ++i) {
        const uint4 vector = rounded.vector(own, i);
        square = addSquares(square, vector);
        targets.halves.vector(place, i) = vector;
    }
    targets.starts[place] = real && rounded.measures[own].length <= longestTarget ? -square / 2 : -INFINITY;
    targets.rowAt[place] = static_cast<std::uint32_t>(row);
}

__global__ void startKernel(const NeighborLists lists) {
    const std::size_t query = threadInGrid();
    float square = 0;
#pragma unroll 8
    for (int i = 0; i < lists.halves.rowVectors(); ++i) square = addSquares(square, lists.halves.vector(query, i));
    lists.squares[query] = square;
    lists.sizes[query] = 0;
    lists.floors[query] = query < lists.rows ? -FLT_MAX : INFINITY;
}

/// One query's list. The lanes of a warp work on it together.
struct List {
    Rank* entries;
    unsigned size;

    __device__ List(const NeighborLists& lists, std::size_t query)
        : entries(lists.entries + query * lists.capacity), size(lists.sizes[query]) {}

    /// The `count`-th least entry. Entries are distinct, so bisection finds a limit that has just so many up to it.
    __device__ Rank least(unsigned count) const {
        Rank limit = noRank;
        for (Rank bit = Rank{1} << 63, known = size; known > count; bit >>= 1) {
            unsigned own = 0;
            for (unsigned i = laneInWarp(); i < size; i += warpLanes) own += entries[i] <= (limit ^ bit) ? 1 : 0;
            const unsigned within = __shfl_sync(wholeWarp, warpSum(own), 0);
            if (within < count) continue;
            limit ^= bit;
            known = within;
        }
        Rank greatest = 0;
        for (unsigned i = laneInWarp(); i < size; i += warpLanes)
            if (entries[i] <= limit) greatest = max(greatest, entries[i]);
        return __shfl_sync(wholeWarp, warpMax(greatest), 0);
    }

    /// Copies the entries up to `limit` to `out`, which may be the list itself, and returns their number.
    __device__ unsigned keep(Rank limit, Rank* out) const {
        unsigned kept = 0;
        for (unsigned first = 0; first < size; first += warpLanes) {
            const unsigned i = first + laneInWarp();
            const Rank entry = i < size ? entries[i] : 0;
            const bool keeps = i < size && entry <= limit;
            const unsigned lanes = __ballot_sync(wholeWarp, keeps);
            if (keeps) out[kept + __popc(lanes & ((1U << laneInWarp()) - 1))] = entry;
            kept += __popc(lanes);
        }
        return kept;
    }
};

__global__ void pruneKernel(const NeighborLists lists, int columns, Metric metric, bool complete) {
    const std::size_t query = threadInGrid() / warpLanes;
    if (query >= lists.rows) return;
    const List list(lists, query);
    if (list.size < lists.wanted && !complete) return;
    unsigned size = lists.capacity + 1;
    float floor = INFINITY;
    if (list.size >= lists.wanted && list.size <= lists.capacity) {
        const NeighborBound bound(-orderedCell(list.least(lists.wanted)), lists.squares[query],
                                  lists.halves.measures[query], columns, metric);
        const unsigned kept = list.keep(rankOf(bound.floor, ~0U, Metric::Dot), list.entries);
        // The next targets will be as many again as those so far, and would overflow a list that is over half full.
        if (kept <= lists.capacity / 2 && (bound.isComplete || !complete)) size = kept, floor = bound.floor;
    }
    __syncwarp();
    if (laneInWarp() == 0) lists.sizes[query] = size, lists.floors[query] = floor;
}

/// A lane computes the cells of its own entries, from the columns of the two tables.
template <Metric Kind>
__global__ void rankKernel(const NeighborLists lists, const std::uint32_t* rowAt, const PairView view,
                           std::size_t bandRow, std::size_t first, std::size_t count, Rank* ranks) {
    constexpr int batch = 16;
    const std::size_t index = threadInGrid() / warpLanes, row = bandRow + first + index;
    if (index >= count) return;
    const List list(lists, first + index);
    Rank* out = ranks + index * lists.wanted;
    if (list.size > lists.capacity) {
        for (unsigned i = laneInWarp(); i < lists.wanted; i += warpLanes) out[i] = noRank;
        return;
    }
    for (unsigned i = laneInWarp(); i < list.size; i += warpLanes) {
        const std::uint32_t other = rowAt[static_cast<std::uint32_t>(list.entries[i])];
        const float *a = view.first.values + row, *b = view.second.values + other;
        float sum = 0;
        int left = view.first.columns;
        for (; left >= batch; left -= batch) {
            float2 values[batch];
#pragma unroll
            for (int j = 0; j < batch; ++j, a += view.first.stride, b += view.second.stride)
                values[j] = {__ldg(a), __ldg(b)};
#pragma unroll
            for (const float2 two : values) sum = addToCell<Kind>(sum, two.x, two.y);
        }
        for (; left > 0; --left, a += view.first.stride, b += view.second.stride)
            sum = addToCell<Kind>(sum, __ldg(a), __ldg(b));
        list.entries[i] = rankOf(finishCell<Kind>(sum, view.scale), other, Kind);
    }
    list.keep(list.least(lists.wanted), out);
}

Grid threadForEachPadded(std::size_t rows) {
    constexpr int threads = 64; // A band has few rows for a whole card.
    return {Grid::Queued, roundUp(rows, HalfRows::alignment) / threads, threads};
}

Grid warpForEach(std::size_t queries) {
    return {Grid::Queued, divideUp(queries * warpLanes, blockThreads), blockThreads};
}

} // namespace

void placeTargets(const Queue& queue, const HalfRows& rounded, RowRange rows, const Targets& targets) {
    launch(queue, threadForEachPadded(rows.size()), placeKernel, rounded, rows, targets);
}

void startLists(const Queue& queue, const NeighborLists& lists) {
    launch(queue, threadForEachPadded(lists.rows), startKernel, lists);
}

void pruneLists(const Queue& queue, const NeighborLists& lists, const PairView& view, bool complete) {
    launch(queue, warpForEach(lists.rows), pruneKernel, lists, view.first.columns, view.metric, complete);
}

void rankLists(const Queue& queue, const NeighborLists& lists, const Targets& targets, const PairView& view,
               std::size_t bandRow, std::size_t first, std::size_t count, Rank* ranks) {
    launch(queue, warpForEach(count),
           view.metric == Metric::Cosine ? rankKernel<Metric::Cosine> : rankKernel<Metric::Euclidean>, lists,
           targets.rowAt, view, bandRow, first, count, ranks);
}

} // namespace lloyd::cuda
