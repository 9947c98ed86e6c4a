#include "compute/methods/kmeans/cuda/kernels/filtered_pass.h"

#include "compute/core/pacer.h"
#include "compute/cuda/kernels/half_products.cuh"
#include "compute/methods/kmeans/cuda/kernels/wide_batch.cuh"

#include <cub/block/block_scan.cuh>

// Few rows have several candidates. So a block gathers the distances that a tile of up to 1,024 rows needs, and shares
// them out evenly among its threads.

namespace lloyd::cuda {
namespace {

constexpr int mostTileRows = blockThreads * quadRows;
constexpr int blocksPerMultiprocessor = 3;

/// A row for which the filter rules nothing out takes hundreds of times as long as planned, and there can be any number
/// of them. A block that has spent this long on long lists leaves the rest unsettled.
constexpr auto mostSearchNanoseconds = static_cast<std::int64_t>(Pacer::sliceMilliseconds * 1e6);

/// The candidates of one row: the `LaneList`s of all lanes that scored it.
template <int Across>
struct Candidates {
    Shortlists::Four groups[Across] = {};

    __device__ void load(const Shortlists& lists, std::size_t row) {
#pragma unroll
        for (int group = 0; group < Across; ++group) groups[group] = lists.at(group, row);
    }

    /// Returns how many there are. Sets `cluster` to the one at `index` among them, which may be padding beyond k.
    __device__ int count(int panels, int index, int& cluster) const {
        constexpr int rights = LaneProducts::rights;
        int total = 0, lane = 0, within = 0;
        LaneList found{};
#pragma unroll
        for (int i = 0; i < 4 * Across; ++i) {
            const LaneList list = groups[i / 4].lanes[i % 4];
            if (total <= index) found = list, lane = i, within = index - total;
            total += list.panel() == LaneList::everyPanel ? panels * rights : __popc(list.members());
        }
        int panel = within / rights, member = within % rights;
        if (found.panel() != LaneList::everyPanel) {
            unsigned members = found.members();
            for (int skipped = 0; skipped < member; ++skipped) members &= members - 1;
            panel = static_cast<int>(found.panel()), member = __ffs(static_cast<int>(members)) - 1;
        }
        cluster = (panel * Across + lane / 4) * HalfRows::groupRows + LaneProducts::rightRow(member, lane % 4);
        return total;
    }
};

/// Stops the compiler from recomputing each address of an unrolled loop, which takes several times the instructions.
__device__ void keepAsIs(const float*& pointer) {
    asm("" : "+l"(pointer));
}

__device__ Rank rankOf(const PointsView& points, std::size_t row, const FilterCentroids& centroids, int cluster) {
    constexpr int inFlight = 24;
    const float* next = points.values + row;
    const float* centroid = centroids.row(cluster);
    float sum = 0;
    for (int left = points.columns; left > 0; left -= inFlight, centroid += inFlight) {
        float values[inFlight];
        Quad theirs[inFlight / 4];
#pragma unroll
        for (int j = 0; j < inFlight; ++j, next += points.stride) {
            values[j] = j < left ? __ldg(next) : 0;
            if (j % 4 == 0) theirs[j / 4] = j < left ? Quad::load(centroid + j) : Quad{};
            keepAsIs(next);
        }
#pragma unroll
        for (int j = 0; j < inFlight; ++j) {
            const float difference = values[j] - theirs[j / 4].value[j % 4];
            sum = fmaf(difference, difference, sum);
        }
    }
    return makeRank(sum, cluster);
}

/// A block's shared memory.
struct Tile {
    using Scan = cub::BlockScan<int, blockThreads, cub::BLOCK_SCAN_WARP_SCANS>;

    Rank ranks[mostTileRows]; ///< Each row's least rank so far.
    int starts[mostTileRows]; ///< For each row, how many exact distances the rows before it need.
    unsigned firstMove;       ///< The place of the tile's moves in their list.
    Scan::TempStorage scan;

    /// The row to which exact distance number `index` belongs.
    __device__ int rowOf(int index) const {
        int row = 0;
#pragma unroll
        for (int step = mostTileRows / 2; step > 0; step /= 2) row += starts[row + step] <= index ? step : 0;
        return row;
    }
};

template <int Across>
__global__ void __launch_bounds__(blockThreads, blocksPerMultiprocessor)
    assignListedKernel(const Batch batch, int pass, const FilterChunk chunk, const FilterCentroids centroids,
                       int tileRows) {
    __shared__ Tile tile;
    const PointsView& points = batch.points;
    const PassLog& log = batch.log;
    if (isSkipped(batch, pass)) return;
    const RowRange range = chunk.rows;
    const bool assigned = batch.assigned || pass > 0;
    const int own = quadRows * static_cast<int>(threadIdx.x); // This thread's first row in a tile.

    std::int64_t moved = 0, searchNanoseconds = 0;
    for (std::size_t first = range.begin + std::size_t{blockIdx.x} * tileRows; first < range.end;
         first += std::size_t{gridDim.x} * tileRows) {
        const auto rows = static_cast<int>(min(range.end - first, static_cast<std::size_t>(tileRows)));
        int before[quadRows] = {}, counts[quadRows], total = 0;
        Candidates<Across> candidates[quadRows];
        if (own < rows) { // Both arrays are padded to whole quads.
#pragma unroll
            for (int i = 0; i < quadRows; ++i) candidates[i].load(chunk.lists, first - range.begin + own + i);
#pragma unroll
            for (int i = 0; i < quadRows; ++i) before[i] = assigned ? batch.labels[first + own + i] : 0;
        }
#pragma unroll
        for (int i = 0; i < quadRows; ++i) {
            int only = 0;
            const int count = own + i < rows ? candidates[i].count(centroids.panels, 0, only) : 1;
            counts[i] = count > 1 ? count : 0;
            tile.ranks[own + i] = count > 1 ? openRank : only;
        }
        Tile::Scan(tile.scan).ExclusiveSum(counts, counts, total);
#pragma unroll
        for (int i = 0; i < quadRows; ++i) tile.starts[own + i] = counts[i];
        __syncthreads();

        bool gaveUp = false;
        for (auto index = static_cast<int>(threadIdx.x); index < total && !gaveUp; index += blockThreads) {
            const bool timed = index >= mostTileRows;
            if (timed) searchNanoseconds -= deviceClock();
            const int row = tile.rowOf(index);
            int cluster = 0;
            candidates[0].load(chunk.lists, first - range.begin + row);
            candidates[0].count(centroids.panels, index - tile.starts[row], cluster);
            if (cluster < batch.k) atomicMin(&tile.ranks[row], rankOf(points, first + row, centroids, cluster));
            if (timed) searchNanoseconds += deviceClock();
            gaveUp = searchNanoseconds > mostSearchNanoseconds;
        }
        const bool abandoned = __syncthreads_or(gaveUp) != 0;
        if (threadIdx.x == 0 && abandoned) log.field(pass, PassLog::Abandoned) = 1;
        if (threadIdx.x == 0 && total > 0) addToWord(&log.field(pass, PassLog::Doubts), total);

        int after[quadRows];
#pragma unroll
        for (int i = 0; i < quadRows; ++i) {
            const Rank rank = tile.ranks[own + i];
            const bool far = !(distanceIn(rank) <= farDistance);
            if (far && !abandoned) log.field(pass, PassLog::Far) = 1;
            after[i] = far || (abandoned && rank >= leastMeasured) ? before[i] : clusterIn(rank);
            const bool changed = !assigned || after[i] != before[i];
            if (changed && own < rows) batch.labels.set(first + own + i, after[i]); // Whole quads are read later.
            counts[i] = changed && own + i < rows ? 1 : 0;
        }
        if (!log.keepsSums()) continue;
        int places[quadRows];
        Tile::Scan(tile.scan).ExclusiveSum(counts, places, total);
        if (threadIdx.x == 0 && total > 0) tile.firstMove = atomicAdd(chunk.moves.count, total);
        __syncthreads();
#pragma unroll
        for (int i = 0; i < quadRows; ++i) {
            if (counts[i] == 0) continue;
            chunk.moves.moves[tile.firstMove + places[i]] = {static_cast<std::uint32_t>(first - range.begin + own + i),
                                                             static_cast<std::uint16_t>(before[i]),
                                                             static_cast<std::uint16_t>(after[i])};
            moved += max(points.weight(first + own + i), 1U);
        }
    }
    moved = warpSum(moved);
    if (laneInWarp() == 0 && moved != 0) addToWord(&log.field(pass, PassLog::Moved), moved);
}

} // namespace

void assignListed(const Queue& queue, const Batch& batch, int pass, const FilterChunk& chunk,
                  const FilterCentroids& centroids) {
    const auto kernel = centroids.across == 1 ? assignListedKernel<1>
                                              : (centroids.across == 2 ? assignListedKernel<2> : assignListedKernel<4>);
    // Tiles are sized so that every block gets as many.
    const std::size_t rows = chunk.rows.size();
    const std::size_t resident = std::size_t{blocksPerMultiprocessor} * queue.device->multiprocessors;
    const std::size_t tileRows = roundUp(divideUp(rows, resident * divideUp(rows, resident * mostTileRows)), warpLanes);
    launch(queue, Grid{Grid::Striding, std::min(resident, divideUp(rows, tileRows)), blockThreads}, kernel, batch, pass,
           chunk, centroids, static_cast<int>(tileRows));
}

} // namespace lloyd::cuda
