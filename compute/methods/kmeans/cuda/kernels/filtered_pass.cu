#include "compute/methods/kmeans/cuda/kernels/filtered_pass.h"

#include "compute/core/pacer.h"
#include "compute/methods/kmeans/cuda/kernels/centroid_scores.cuh"
#include "compute/methods/kmeans/cuda/kernels/wide_batch.cuh"

namespace lloyd::cuda {
namespace {

constexpr int mostWarps = 8;
constexpr int mostChangeBytes = 24 << 10;

/// For up to this many unlisted rows, whose candidates are not on the shortlist, the whole warp shares each search.
constexpr int fewRows = 4;

/// An unlisted row takes hundreds of times as long as planned, and there can be any number of them. A warp that has
/// spent this long on unlisted rows leaves the rest unsettled.
constexpr auto mostSearchNanoseconds = static_cast<std::int64_t>(Pacer::sliceMilliseconds * 1e6);

/// A block's shared memory: the stages, the changes to the sums, and then each warp's rows and list.
struct SharedLayout {
    int changeBytes; ///< 0 where the changes go straight to the log.
    int warpBytes;

    __host__ __device__ int bytes(int warps) const { return CentroidStages::bytes + changeBytes + warps * warpBytes; }
};

SharedLayout layoutFor(int columns, std::size_t changeWords) {
    const std::size_t changeBytes = roundUp(changeWords * sizeof(std::int64_t), sizeof(uint4));
    return {changeBytes <= mostChangeBytes ? static_cast<int>(changeBytes) : 0,
            static_cast<int>(sizeof(Shortlist) + roundUp(columns, stepColumns) * warpLanes * sizeof(__half))};
}

/// Each warp converts one centroid. Coordinates beyond half precision are clamped, which `scoreWindow` makes safe.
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
    return makeRank(sum, cluster);
}

/// The least rank among the listed candidates of this lane's row, if that is `doubtful`. The warp shares the work.
__device__ Rank leastListed(const PointsView& points, std::size_t firstRow, const FilterCentroids& centroids,
                            Shortlist& list, bool doubtful) {
    const unsigned rows = __ballot_sync(wholeWarp, doubtful);
    if (rows == 0) return openRank;
    list.ranks[laneInWarp()] = openRank;
    const int size = min(list.size, Shortlist::capacity);
    int kept = 0;
    for (int first = 0; first < size; first += warpLanes) {
        const Shortlist::Entry entry = list.entries[min(first + laneInWarp(), size - 1)];
        const bool keep =
            first + laneInWarp() < size && (rows >> entry.row & 1) && entry.cluster >= list.firstValid[entry.row];
        const unsigned keeping = __ballot_sync(wholeWarp, keep);
        __syncwarp();
        if (keep) list.entries[kept + __popc(keeping & ((1U << laneInWarp()) - 1))] = entry;
        kept += __popc(keeping);
    }
    __syncwarp();
    for (int i = laneInWarp(); i < kept; i += warpLanes) {
        const Shortlist::Entry entry = list.entries[i];
        atomicMin(&list.ranks[entry.row], rankOf(points, firstRow + entry.row, centroids, entry.cluster));
    }
    __syncwarp();
    return list.ranks[laneInWarp()];
}

/// The least rank among all k centroids for this lane's row, if that is one of the warp's `unlisted` rows.
__device__ Rank leastOfAll(const PointsView& points, std::size_t row, const FilterCentroids& centroids, int k,
                           unsigned unlisted) {
    Rank least = openRank;
    // With many unlisted rows, each lane searches for its own row, and all lanes read the same centroid at once.
    if (__popc(unlisted) > fewRows) {
        for (int c = 0; (unlisted >> laneInWarp() & 1) && c < k; ++c)
            least = min(least, rankOf(points, row, centroids, c));
        return least;
    }
    for (; unlisted != 0; unlisted &= unlisted - 1) {
        const int lane = __ffs(static_cast<int>(unlisted)) - 1;
        Rank part = openRank;
        for (int c = laneInWarp(); c < k; c += warpLanes)
            part = min(part, rankOf(points, row - laneInWarp() + lane, centroids, c));
        part = warpMin(part);
        if (lane == laneInWarp()) least = part;
    }
    return least;
}

/// The fallback search: returns the label of this lane's row if it is `unlisted`, or `before` if the row is left
/// unsettled. Only an unlisted row can be a far point.
__device__ int searchUnlisted(const Batch& batch, int pass, std::size_t row, const FilterCentroids& centroids,
                              Shortlist& list, unsigned unlisted, int before) {
    if (list.searchNanoseconds > mostSearchNanoseconds) {
        batch.log.field(pass, PassLog::Abandoned) = 1;
        return before;
    }
    __syncwarp();
    if (laneInWarp() == 0) list.searchNanoseconds -= deviceClock();
    const Rank least = leastOfAll(batch.points, row, centroids, batch.k, unlisted);
    __syncwarp();
    if (laneInWarp() == 0) list.searchNanoseconds += deviceClock();
    if (distanceIn(least) <= farDistance) return clusterIn(least);
    if (least != openRank) batch.log.field(pass, PassLog::Far) = 1;
    return before;
}

/// Moves the warp's changed rows between cluster sums, up to eight at a time, with each row's lanes on consecutive
/// columns. `before` is -1 for a row that had no label.
__device__ void moveRows(const PointsView& points, std::size_t row, bool changed, int before, int after,
                         const BlockSums& changes) {
    const auto stride = static_cast<unsigned>(wordsPerCluster(points.columns, points.words));
    for (unsigned lanes = __ballot_sync(wholeWarp, changed); lanes != 0;) {
        const int count = min(__popc(lanes), 8), widthBits = __clz(count - 1) - 27, width = 1 << widthBits;
        int lane = -1;
        for (int i = 0; i < count; ++i, lanes &= lanes - 1)
            if (i == laneInWarp() >> widthBits) lane = __ffs(static_cast<int>(lanes)) - 1;
        const int source = __shfl_sync(wholeWarp, before, lane), target = __shfl_sync(wholeWarp, after, lane);
        if (lane < 0) continue;

        const auto transfer = [&](int word, std::int64_t amount) {
            changes.add(target * stride + word, amount);
            if (source >= 0) changes.add(source * stride + word, -amount);
        };
        const std::size_t moving = row - laneInWarp() + lane;
        const std::uint32_t weight = points.weight(moving);
        int column = laneInWarp() & (width - 1);
        if (column == 0) transfer(0, weight);
        constexpr int inFlight = 4;
        for (const float* next = points.column(column) + moving; column < points.columns;) {
            float values[inFlight];
#pragma unroll
            for (int i = 0; i < inFlight; ++i, next += width * points.stride)
                values[i] = column + i * width < points.columns ? __ldg(next) : 0;
#pragma unroll
            for (int i = 0; i < inFlight; ++i, column += width)
                if (column < points.columns)
                    forEachTerm(points.formats[column], column, points.columns, points.words, values[i], weight,
                                transfer);
        }
    }
}

template <bool Ranks>
__global__ void __launch_bounds__(mostWarps* warpLanes, 2)
    filteredKernel(const Batch batch, const FilterCentroids centroids, SharedLayout layout, int pass, RowRange range,
                   Rank* ranks) {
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
    auto& list = *reinterpret_cast<Shortlist*>(bytes + layout.bytes(warp));
    auto* halves = reinterpret_cast<uint4*>(&list + 1);
    if (laneInWarp() == 0) list.searchNanoseconds = 0;
    const CentroidLengths lengths = lengthsOf(centroids, batch.k);
    const bool assigned = batch.assigned || pass > 0;

    std::uint64_t moved = 0, doubts = 0;
    for (std::size_t block = range.begin + std::size_t{blockIdx.x} * blockDim.x; block < range.end;
         block += threadsInGrid()) {
        // A warp past the end must still help to load the centroids, so it scores the first warp's rows again.
        const bool inRange = block + warp * warpLanes < range.end;
        const std::size_t row = inRange ? block + threadIdx.x : block + laneInWarp();
        const bool real = inRange && row < range.end;
        const int before = assigned && real ? batch.labels[row] : -1;
        Quad windows = roundRows(points, row - laneInWarp(), centroids.steps, halves);
#pragma unroll
        for (float& window : windows.value) window = scoreWindow(window, lengths, points.columns);
        listCandidates(centroids, stages, halves, windows, list);

        if (const std::size_t ahead = row - laneInWarp() + threadsInGrid(); ahead < range.end)
#pragma unroll 1
            for (int j = laneInWarp(); j < points.columns; j += warpLanes)
                asm volatile("prefetch.global.L2 [%0];" ::"l"(points.column(j) + ahead));

        const int listed = real ? list.counts[laneInWarp()] : 0;
        const bool unlisted = real && (listed >= Shortlist::overflowed || isinf(windows.pick(laneInWarp() % 4)));
        const int count = unlisted ? batch.k : listed;
        if (count > 1) doubts += count;
        const Rank least = leastListed(points, row - laneInWarp(), centroids, list, count > 1 && !unlisted);
        int after = count > 1 ? clusterIn(least) : (count == 1 ? list.latest[laneInWarp()] : 0);
        if (const unsigned lanes = Ranks ? 0 : __ballot_sync(wholeWarp, unlisted); lanes != 0) {
            const int found = searchUnlisted(batch, pass, row, centroids, list, lanes, max(before, 0));
            if (unlisted) after = found;
        }
        if constexpr (Ranks) {
            if (inRange) ranks[row - range.begin] = unlisted ? openRank : after;
        } else if (inRange && after != before) {
            batch.labels.set(row, after);
        }
        if (Ranks || !log.keepsSums()) continue;
        const bool changed = real && after != before;
        moveRows(points, row, changed, before, after, changes);
        if (changed) moved += max(points.weight(row), 1U);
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
    return device.codeCapability >= 80 && columns > 4 && k > centroidGroup &&
           static_cast<std::size_t>(largest.bytes(fewestWarps)) <= device.sharedPerBlock;
}

std::size_t filterBytes(int columns, int k) {
    return FilterCentroids(columns, k, nullptr).bytes();
}

void prepareFilter(const Queue& queue, const Batch& batch, std::byte* prepared) {
    const FilterCentroids centroids(batch.points.columns, batch.k, prepared);
    launch(queue, centroids.count() * warpLanes, prepareKernel, batch.centroids, batch.points.columns, batch.k,
           centroids);
}

void assignFiltered(const Queue& queue, const Batch& batch, std::byte* prepared, int pass, RowRange range,
                    Rank* ranks) {
    const auto kernel = ranks ? filteredKernel<true> : filteredKernel<false>;
    const int columns = batch.points.columns;
    const SharedLayout layout = layoutFor(columns, batch.log.sumWords + PassLog::Doubts + 1);
    const DeviceInfo& device = *queue.device;
    const int warps =
        std::min(mostWarps, (static_cast<int>(device.sharedPerBlock) - layout.bytes(0)) / layout.warpBytes);
    const int threads = warps * warpLanes;
    const auto sharedBytes = static_cast<std::size_t>(layout.bytes(warps));
    const int resident = residentBlocks(device, addressOf(kernel), threads, sharedBytes);
    const std::size_t blocks =
        std::min<std::size_t>(divideUp(range.size(), threads), resident * device.multiprocessors);
    launch(queue, Grid{Grid::Striding, blocks, threads, sharedBytes}, kernel, batch, {columns, batch.k, prepared},
           layout, pass, range, ranks);
}

} // namespace lloyd::cuda
