#include "compute/cuda/kernels/filtered_pass.h"

#include "compute/cuda/kernels/centroid_scores.cuh"
#include "compute/cuda/kernels/wide_batch.cuh"

namespace lloyd::cuda {
namespace {

constexpr int mostWarps = 8;
constexpr int mostChangeBytes = 24 << 10;

/// A block's shared memory: the stages, the changes to the sums, and then each warp's rows and lists.
struct SharedLayout {
    int changeBytes; ///< 0 where the changes go straight to the log.
    int warpBytes;

    __host__ __device__ int bytes(int warps) const { return CentroidStages::bytes + changeBytes + warps * warpBytes; }
};

SharedLayout layoutFor(int columns, std::size_t changeWords) {
    const std::size_t changeBytes = roundUp(changeWords * sizeof(std::int64_t), sizeof(uint4));
    return {changeBytes <= mostChangeBytes ? static_cast<int>(changeBytes) : 0,
            static_cast<int>(sizeof(Shortlists) + roundUp(columns, stepColumns) * warpLanes * sizeof(__half))};
}

/// A warp prepares a centroid. A coordinate beyond half precision is clamped: see `scoreWindow` for why that is safe.
__global__ void prepareKernel(const float* grouped, int columns, int k, const FilterCentroids prepared) {
    constexpr float greatestHalf = 65504;
    for (std::size_t cluster = threadInGrid() / warpLanes; cluster < prepared.count();
         cluster += threadsInGrid() / warpLanes) {
        const bool real = cluster < static_cast<std::size_t>(k);
        float squares = 0;
        for (int j = laneInWarp(); j < prepared.columns(); j += warpLanes) {
            const float value = real && j < columns ? grouped[groupedIndex(cluster, j, columns)] : 0;
            prepared.rows()[cluster * prepared.columns() + j] = value;
            prepared.half(cluster, j) = __float2half_rn(fminf(fmaxf(value, -greatestHalf), greatestHalf));
            squares = fmaf(value, value, squares);
        }
        squares = warpSum(squares);
        if (laneInWarp() == 0) prepared.offsets()[cluster] = real ? -squares / 2 : -INFINITY;
    }
}

__device__ CentroidLengths lengthsOf(const FilterCentroids& centroids, int k) {
    float least = INFINITY, greatest = 0;
    for (int c = laneInWarp(); c < k; c += warpLanes) {
        const float squares = -2 * __ldg(centroids.offsets() + c);
        least = fminf(least, squares);
        greatest = fmaxf(greatest, squares);
    }
    return {sqrtf(warpMin(least)), sqrtf(-warpMin(-greatest))};
}

/// A distance's bits above its centroid's index, so that the least rank is the nearest and ties go to the lowest.
using Rank = std::uint64_t;

__device__ Rank rankOf(const PointsView& points, std::size_t row, const FilterCentroids& centroids, int cluster) {
    constexpr int inFlight = 24;
    const float* next = points.values + row;
    const float* centroid = centroids.rows() + cluster * centroids.columns();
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
    return Rank{__float_as_uint(sum)} << 32 | static_cast<unsigned>(cluster);
}

/// The least rank among this lane's `count` candidates: its list, or all centroids if it is `unlisted`. The warp lines
/// up all its candidates, and each lane takes every 32nd.
__device__ Rank leastOfShared(const PointsView& points, std::size_t row, const FilterCentroids& centroids,
                              Shortlists& lists, int count, unsigned unlisted) {
    int end = count;
    for (int step = 1; step < warpLanes; step *= 2)
        if (const int before = __shfl_up_sync(wholeWarp, end, step); laneInWarp() >= step) end += before;
    const int total = __shfl_sync(wholeWarp, end, warpLanes - 1);

    Rank least = ~Rank{0};
    for (int first = 0; first < total; first += warpLanes) {
        const int place = first + laneInWarp();
        int owner = 0;
        for (int step = warpLanes / 2; step > 0; step /= 2)
            if (__shfl_sync(wholeWarp, end, owner + step - 1) <= place) owner += step;
        const int index = place - __shfl_sync(wholeWarp, end - count, owner);
        if (place < total)
            lists.ranks[laneInWarp()] = rankOf(points, row - laneInWarp() + owner, centroids,
                                               unlisted >> owner & 1 ? index : lists.members[index][owner]);
        __syncwarp();
#pragma unroll 1
        for (int i = max(end - count - first, 0); i < min(end - first, warpLanes); ++i) least = min(least, lists.ranks[i]);
        __syncwarp();
    }
    return least;
}

/// The label of this lane's row, which has `count` candidates: its list, or all k if it is `unlisted`.
__device__ int decide(const PointsView& points, std::size_t row, const FilterCentroids& centroids, int k,
                      Shortlists& lists, int count, bool unlisted) {
    // Where many rows need every centroid, each lane keeps to its own, so that all read the same centroid at once.
    constexpr int fewRows = 4;
    const unsigned unlistedLanes = __ballot_sync(wholeWarp, unlisted);
    const bool alone = unlisted && __popc(unlistedLanes) > fewRows;
    Rank least = leastOfShared(points, row, centroids, lists, count == 1 || alone ? 0 : count, unlistedLanes);
    if (count <= 1) return count == 1 ? lists.members[0][laneInWarp()] : 0;
    for (int c = 0; alone && c < k; ++c) least = min(least, rankOf(points, row, centroids, c));

    if (__uint_as_float(static_cast<unsigned>(least >> 32)) <= farDistance) return static_cast<int>(least & 0xffff);
    return points.nearestInDouble(row, k, [&](int c, int j) { return centroids.rows()[c * centroids.columns() + j]; });
}

/// The warp moves its changed rows one by one, a lane to a column. `before` is -1 for a row that had no label.
__device__ void moveRows(const PointsView& points, std::size_t row, bool changed, int before, int after,
                         const BlockSums& changes) {
    const auto stride = static_cast<std::size_t>(wordsPerCluster(points.columns, points.words));
    for (unsigned lanes = __ballot_sync(wholeWarp, changed); lanes != 0; lanes &= lanes - 1) {
        const int lane = __ffs(static_cast<int>(lanes)) - 1;
        const int source = __shfl_sync(wholeWarp, before, lane), target = __shfl_sync(wholeWarp, after, lane);
        const auto transfer = [&](int word, std::int64_t amount) {
            changes.add(target * stride + word, amount);
            if (source >= 0) changes.add(source * stride + word, -amount);
        };
        const std::size_t moving = row - laneInWarp() + lane;
        const std::uint32_t weight = points.weight(moving);
        if (laneInWarp() == warpLanes - 1) transfer(0, weight);
        constexpr int inFlight = 4;
        for (int first = laneInWarp(); first < points.columns; first += inFlight * warpLanes) {
            float values[inFlight];
#pragma unroll
            for (int i = 0, j = first; i < inFlight; ++i, j += warpLanes)
                values[i] = j < points.columns ? __ldg(points.column(j) + moving) : 0;
#pragma unroll
            for (int i = 0, j = first; i < inFlight; ++i, j += warpLanes)
                if (j < points.columns)
                    forEachTerm(points.formats[j], j, points.columns, points.words, values[i], weight, transfer);
        }
    }
}

__global__ void __launch_bounds__(mostWarps* warpLanes, 2)
    filteredKernel(const Batch batch, const FilterCentroids centroids, SharedLayout layout, int pass, RowRange range) {
    extern __shared__ uint4 memory[];
    const PointsView& points = batch.points;
    const PassLog& log = batch.log;
    if (isSkipped(batch, pass)) return;
    noteStart(batch, pass, range);
    auto* bytes = reinterpret_cast<std::byte*>(memory);
    CentroidStages stages(centroids, memory);
    const BlockSums changes(reinterpret_cast<std::uint32_t*>(bytes + CentroidStages::bytes), layout.changeBytes,
                            log.sumWords + PassLog::Doubts + 1, log.changes(pass));
    const auto warp = static_cast<int>(threadIdx.x / warpLanes);
    auto& lists = *reinterpret_cast<Shortlists*>(bytes + layout.bytes(warp));
    auto* halves = reinterpret_cast<uint4*>(&lists + 1);
    const CentroidLengths lengths = lengthsOf(centroids, batch.k);
    const bool assigned = batch.assigned || pass > 0;

    std::uint64_t moved = 0, doubts = 0;
    for (std::size_t block = range.begin + std::size_t{blockIdx.x} * blockDim.x; block < range.end;
         block += threadsInGrid()) {
        // A warp past the end still has to bring its share of the centroids, so it scores the first warp's rows.
        const bool inRange = block + warp * warpLanes < range.end;
        const std::size_t row = inRange ? block + threadIdx.x : block + laneInWarp();
        const bool real = inRange && row < range.end;
        const int before = assigned && real ? batch.labels[row] : -1;
        Quad windows = roundRows(points, row - laneInWarp(), centroids.steps, halves);
#pragma unroll
        for (float& window : windows.value) window = scoreWindow(window, lengths, points.columns);
        listCandidates(centroids, stages, halves, windows, lists);

        if (const std::size_t ahead = row - laneInWarp() + threadsInGrid(); ahead < range.end)
#pragma unroll 1
            for (int j = laneInWarp(); j < points.columns; j += warpLanes)
                asm volatile("prefetch.global.L2 [%0];" ::"l"(points.column(j) + ahead));

        const int listed = real ? lists.counts[laneInWarp()] : 0;
        const bool unlisted = real && (listed > Shortlists::capacity || isinf(windows.pick(laneInWarp() % 4)));
        const int count = unlisted ? batch.k : listed;
        const int after = decide(points, row, centroids, batch.k, lists, count, unlisted);
        if (inRange && after != before) batch.labels.set(row, after);
        if (!log.words) continue;
        const bool changed = real && after != before;
        moveRows(points, row, changed, before, after, changes);
        if (changed) moved += max(points.weight(row), 1U);
        if (count > 1) doubts += count;
    }
    moved = warpSum(moved);
    doubts = warpSum(doubts);
    if (laneInWarp() == 0 && moved != 0) changes.add(log.sumWords + PassLog::Moved, static_cast<std::int64_t>(moved));
    if (laneInWarp() == 0 && doubts != 0)
        changes.add(log.sumWords + PassLog::Doubts, static_cast<std::int64_t>(doubts));
    changes.flush();
}

} // namespace

bool suitsFilter(const DeviceInfo& device, int columns, int k) {
    constexpr int fewestWarps = 2;
    const SharedLayout largest{mostChangeBytes, layoutFor(columns, 0).warpBytes};
    return device.major >= 8 && columns > 4 && k > centroidGroup &&
           static_cast<std::size_t>(largest.bytes(fewestWarps)) <= device.sharedBytes;
}

std::size_t filterBytes(int columns, int k) {
    return FilterCentroids(columns, k, nullptr).bytes();
}

void prepareFilter(const Queue& queue, const Batch& batch, std::byte* prepared) {
    const FilterCentroids centroids(batch.points.columns, batch.k, prepared);
    launch(queue, centroids.count() * warpLanes, prepareKernel, batch.centroids, batch.points.columns, batch.k,
           centroids);
}

void assignFiltered(const Queue& queue, const DeviceInfo& device, const Batch& batch, std::byte* prepared, int pass,
                    RowRange range) {
    const int columns = batch.points.columns;
    const SharedLayout layout = layoutFor(columns, batch.log.words ? batch.log.sumWords + PassLog::Doubts + 1 : 0);
    const auto sharedBytes = static_cast<int>(device.sharedBytes);
    const int warps = std::min(mostWarps, (sharedBytes - layout.bytes(0)) / layout.warpBytes);
    const int threads = warps * warpLanes;
    checkCuda(cudaFuncSetAttribute(filteredKernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes));
    int resident = 0;
    checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, filteredKernel, threads, layout.bytes(warps)));
    const std::size_t blocks = std::min<std::size_t>(divideUp(range.size(), threads), resident * queue.multiprocessors);
    filteredKernel<<<static_cast<unsigned>(blocks), threads, layout.bytes(warps), queue.stream>>>(
        batch, {columns, batch.k, prepared}, layout, pass, range);
    checkCuda(cudaGetLastError());
}

} // namespace lloyd::cuda
