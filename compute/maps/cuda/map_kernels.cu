#include "compute/maps/cuda/map_kernels.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {
namespace {

using namespace maps;

/// Items differ in cost, so small blocks that are handed out as others finish do better than a striding grid.
constexpr int stepThreads = 64;

template <typename Step>
__global__ void mapStepKernel(const Step step, RowRange items) {
    const std::size_t item = items.begin + threadInGrid();
    if (item < items.end) step(item);
}

template <typename Step>
void launchStep(const Queue& queue, const Step& step, RowRange items) {
    launch(queue, Grid{Grid::Queued, divideUp(items.size(), stepThreads), stepThreads}, mapStepKernel<Step>, step,
           items);
}

constexpr int side = SearchTile::mostQueries; ///< A block compares this many queries and candidates at a time,
constexpr int depth = 16;                     ///< in this many columns,
constexpr int share = 4;                      ///< and each thread has this many of either.
constexpr int paddedSide = side + 4;
static_assert(side * depth == blockThreads * 4 && side * side == blockThreads * share * share);

/// Merges each lane's key into an ascending list, a warp's width at a time: a key that enters one stretch of the list
/// pushes its last key on to the next. Lane 0 then puts the list's last key in `limit`.
__device__ void mergeKeys(NeighborKey* list, int count, NeighborKey key, NeighborKey& limit) {
    const int lane = laneInWarp();
    for (int first = 0; first < count; first += warpLanes) {
        const int lastLane = min(count - first, warpLanes) - 1;
        NeighborKey entry = lane <= lastLane ? list[first + lane] : noNeighbor;
        NeighborKey last = __shfl_sync(wholeWarp, entry, lastLane);
        unsigned waiting = __ballot_sync(wholeWarp, key < last);
        while (waiting != 0) {
            const int from = __ffs(static_cast<int>(waiting)) - 1;
            const NeighborKey entering = __shfl_sync(wholeWarp, key, from);
            const NeighborKey previous = __shfl_up_sync(wholeWarp, entry, 1);
            if (entering < entry) entry = lane > 0 && previous > entering ? previous : entering;
            if (lane == from) key = last;
            last = __shfl_sync(wholeWarp, entry, lastLane);
            waiting = __ballot_sync(wholeWarp, key < last);
        }
        if (lane <= lastLane) list[first + lane] = entry;
        if (lane == 0 && first + warpLanes >= count) limit = last;
    }
    __syncwarp();
}

__device__ float4 fourColumns(const float* row, int column, int pitch) {
    return column < pitch ? __ldg(reinterpret_cast<const float4*>(row + column)) : float4{};
}

__device__ void storeColumns(float (*panel)[paddedSide], int column, int row, float4 values) {
    panel[column][row] = values.x;
    panel[column + 1][row] = values.y;
    panel[column + 2][row] = values.z;
    panel[column + 3][row] = values.w;
}

/// A block takes a tile. Rows past the end of either range repeat the last one, and their distances are not used.
__global__ void __launch_bounds__(blockThreads, 3) searchKernel(const SearchJob job, const SearchTile* tiles) {
    __shared__ __align__(16) float left[depth][paddedSide], right[depth][paddedSide], squares[side][paddedSide];
    __shared__ std::uint32_t queries[side];
    __shared__ NeighborKey limits[side];

    const SearchTile tile = tiles[blockIdx.x];
    const unsigned loadedRow = threadIdx.x / 4;
    const int loadedColumn = threadIdx.x % 4 * 4;
    const unsigned ownQuery = threadIdx.x / (side / share) * share, ownCandidate = threadIdx.x % (side / share) * share;

    const std::uint32_t loadedQuery = job.queries.rowAt(tile.firstQuery + min(loadedRow, tile.queries - 1));
    const float* queryRow = job.queries.rows + std::size_t{loadedQuery} * job.pitch;
    if (loadedColumn == 0) {
        queries[loadedRow] = loadedQuery;
        limits[loadedRow] = job.lists[(std::size_t{loadedQuery} + 1) * job.count - 1];
    }

    for (std::uint32_t first = 0; first < tile.candidates; first += side) {
        const auto candidateAt = [&](unsigned place) {
            return job.candidates.rowAt(tile.firstCandidate + min(first + place, tile.candidates - 1));
        };
        const float* candidateRow = job.candidates.rows + std::size_t{candidateAt(loadedRow)} * job.pitch;
        float sums[share][share] = {};
        float4 nextLeft = fourColumns(queryRow, loadedColumn, job.pitch);
        float4 nextRight = fourColumns(candidateRow, loadedColumn, job.pitch);
        for (int column = 0; column < job.pitch; column += depth) {
            storeColumns(left, loadedColumn, loadedRow, nextLeft);
            storeColumns(right, loadedColumn, loadedRow, nextRight);
            __syncthreads();
            nextLeft = fourColumns(queryRow, column + depth + loadedColumn, job.pitch);
            nextRight = fourColumns(candidateRow, column + depth + loadedColumn, job.pitch);
            if (ownQuery < tile.queries) {
#pragma unroll
                for (int j = 0; j < depth; ++j) {
                    if (j % 4 == 0 && column + j >= job.pitch) break;
                    const float4 a = *reinterpret_cast<const float4*>(&left[j][ownQuery]);
                    const float4 b = *reinterpret_cast<const float4*>(&right[j][ownCandidate]);
                    const float as[] = {a.x, a.y, a.z, a.w}, bs[] = {b.x, b.y, b.z, b.w};
                    for (int q = 0; q < share; ++q)
                        for (int c = 0; c < share; ++c) sums[q][c] = fmaf(as[q] - bs[c], as[q] - bs[c], sums[q][c]);
                }
            }
            __syncthreads();
        }
        for (int q = 0; q < share; ++q)
            *reinterpret_cast<float4*>(&squares[ownQuery + q][ownCandidate]) = {sums[q][0], sums[q][1], sums[q][2],
                                                                                sums[q][3]};
        __syncwarp();

        // Each warp reads only the distances that it wrote, and keeps the lists of those queries.
        constexpr unsigned warpQueries = side / (blockThreads / warpLanes);
        const unsigned firstOfWarp = threadIdx.x / warpLanes * warpQueries;
        for (unsigned place = laneInWarp(); place < side; place += warpLanes) {
            const std::uint32_t candidate = candidateAt(place);
            for (unsigned q = firstOfWarp; q < min(firstOfWarp + warpQueries, tile.queries); ++q) {
                const std::uint32_t query = queries[q];
                const bool counts = first + place < tile.candidates && job.allows(query, candidate);
                const NeighborKey key = counts ? keyOf(squares[q][place], query, candidate) : noNeighbor;
                if (!__any_sync(wholeWarp, key < limits[q])) continue;
                __syncwarp();
                mergeKeys(job.lists + std::size_t{query} * job.count, job.count, key, limits[q]);
            }
        }
    }
}

} // namespace

void runStep(const Queue& queue, const CopyRow& step, RowRange items) {
    launchStep(queue, step, items);
}

void runStep(const Queue& queue, const MapStep& step, RowRange items) {
    std::visit([&](const auto& each) { launchStep(queue, each, items); }, step);
}

void searchTiles(const Queue& queue, const SearchJob& job, const SearchTile* tiles, std::size_t count) {
    launch(queue, Grid{Grid::Queued, count, blockThreads}, searchKernel, job, tiles);
}

} // namespace lloyd::cuda
