#include "compute/methods/kmeans/cuda/kernels/shortlists.h"

#include "compute/cuda/kernels/half_products.cuh"
#include "compute/cuda/kernels/half_rounding.cuh"
#include "compute/methods/kmeans/cuda/kernels/wide_batch.cuh"

// The score of centroid c for row x is x·c - |c|²/2, which is greatest for the nearest. It is computed from coordinates
// rounded to half precision, and every centroid within `scoreWindow` of the best score is a candidate.

namespace lloyd::cuda {
namespace {

/// Each warp converts one centroid.
__global__ void prepareKernel(const Batch batch, int pass, const FilterCentroids prepared) {
    if (isSkipped(batch, pass)) return;
    constexpr int width = HalfRows::vectorColumns;
    const int columns = batch.points.columns;
    for (std::size_t cluster = threadInGrid() / warpLanes; cluster < static_cast<std::size_t>(prepared.count());
         cluster += threadsInGrid() / warpLanes) {
        const bool real = cluster < static_cast<std::size_t>(batch.k);
        HalfRounding rounding;
        for (int index = laneInWarp(); index < prepared.halves.rowVectors(); index += warpLanes) {
            float values[width];
#pragma unroll
            for (int j = 0, column = index * width; j < width; ++j, ++column)
                values[j] = real && column < columns ? batch.centroids[groupedIndex(cluster, column, columns)] : 0;
            auto* plain = reinterpret_cast<float4*>(prepared.row(cluster) + index * width);
            plain[0] = {values[0], values[1], values[2], values[3]};
            plain[1] = {values[4], values[5], values[6], values[7]};
            prepared.halves.vector(cluster, index) = rounding.round(values);
        }
        rounding = {warpSum(rounding.squares), warpSum(rounding.errorSquares)};
        if (laneInWarp() != 0) continue;
        prepared.halves.measures[cluster] = rounding.measure();
        prepared.offsets[cluster] = real ? -rounding.squares / 2 : -INFINITY;
    }
}

/// The extremes among the centroids' `RowMeasure`s.
struct CentroidBounds {
    float shortest = INFINITY, longest = 0, greatestError = 0;

    __device__ CentroidBounds(const RowMeasure* measures, int k) {
#pragma unroll 8
        for (int c = laneInWarp(); c < k; c += warpLanes) {
            const RowMeasure measure = measures[c];
            shortest = fminf(shortest, measure.length);
            longest = fmaxf(longest, measure.length);
            greatestError = fmaxf(greatestError, measure.error);
        }
        shortest = warpMin(shortest);
        longest = -warpMin(-longest);
        greatestError = -warpMin(-greatestError);
    }
};

/// Bounds how far the exact search's winner can score below the best score. The bound is infinite for a row so far out
/// that half precision may overflow, or that may be a far point.
///
/// The winner is no farther from the row than the shortest centroid is, so its length is at most `reach`; and no longer
/// centroid's score, even with its error, can beat the shortest one's by more than the error at `reach`. So only the
/// errors of centroids within reach count, and two scores are compared. Rounding moves such a centroid by no more than
/// the greatest error measured, nor by more than 2^-11 of its length and 2^-25 a column. The last terms are for the
/// float32 distances by which the winner wins, and for underflow.
__device__ float scoreWindow(RowMeasure row, const CentroidBounds& centroids, int columns) {
    const float reach = 1.01F * fminf(centroids.longest, 2 * row.length + centroids.shortest);
    const float span = row.length + reach, width = static_cast<float>(columns);
    if (!(span <= 4096)) return INFINITY;
    const float shift = fminf(centroids.greatestError, 0x1p-11F * reach + 0x1p-25F * width);
    const float ofRounding = row.error * (reach + shift) + row.length * shift;
    const float ofSums = halfProductError(columns) * reach * (row.length + reach / 2);
    return 1.01F * (2 * (ofRounding + ofSums) + (width + 2) * 0x1p-24F * span * span) + 0x1p-40F;
}

/// What a lane keeps of one row's scores as the panels go by.
struct Leader {
    float best = -INFINITY;
    float otherPanels = -INFINITY; ///< The best score outside the panel of `best`.
    LaneList list{};               ///< Those in that panel that are within the window of `best`.

    __device__ void take(float greatest, unsigned members, int panel) {
        otherPanels = fmaxf(otherPanels, fminf(best, greatest));
        if (greatest > best) list = LaneList::of(panel, members);
        best = fmaxf(best, greatest);
    }

    __device__ LaneList reaching(float floor) const {
        return {(best >= floor ? list.bits : 0) |
                LaneList::of(otherPanels >= floor ? LaneList::everyPanel : 0, 0).bits};
    }
};

template <int Down, int Across>
__global__ void __launch_bounds__(HalfProducts<Down, Across>::threads, HalfProducts<Down, Across>::blocksEach)
    listKernel(const Batch batch, int pass, const FilterChunk chunk, const FilterCentroids centroids) {
    using Products = HalfProducts<Down, Across>;
    constexpr int groupRows = HalfRows::groupRows, lefts = LaneProducts::lefts;
    extern __shared__ uint4 stages[];
    alignas(16) __shared__ float bests[Products::tileRows][Across];
    if (isSkipped(batch, pass)) return;
    const auto& [range, halves, lists, moves] = chunk;
    noteStart(batch, pass, range);
    if (threadInGrid() == 0) *moves.count = 0;
    const CentroidBounds bounds(centroids.halves.measures, batch.k);
    const auto tiles = static_cast<int>(divideUp(range.end - range.begin, Products::tileRows));
    Products products(halves, tiles, centroids.halves, centroids.panels, stages);

    // Each lane works out the windows of two of its warp's rows, from measures that it loads a tile ahead.
    const int firstRow = Products::leftGroup() * groupRows;
    RowMeasure measures[2];
    const auto loadMeasures = [&](int tile) {
        const RowMeasure* own =
            chunk.halves.measures + min(tile, tiles - 1) * Products::tileRows + firstRow + laneInWarp();
        measures[0] = own[0];
        measures[1] = own[warpLanes];
    };
    loadMeasures(static_cast<int>(blockIdx.x));
    const auto startsOf = [&](int panel) {
        return LaneProducts::Starts(centroids.offsets + (panel * Across + Products::rightGroup()) * groupRows);
    };
    LaneProducts::Starts starts = startsOf(0);

    for (auto tile = static_cast<int>(blockIdx.x); tile < tiles; tile += static_cast<int>(gridDim.x)) {
        const float windows[2] = {scoreWindow(measures[0], bounds, batch.points.columns),
                                  scoreWindow(measures[1], bounds, batch.points.columns)};
        const auto windowOf = [&](int i) { return __shfl_sync(wholeWarp, windows[i / 4], LaneProducts::leftRow(i)); };
        loadMeasures(tile + static_cast<int>(gridDim.x));

        Leader leaders[lefts];
        for (int panel = 0; panel < centroids.panels; ++panel) {
            LaneProducts scores(starts);
            products.addNext(scores);
            starts = startsOf(panel + 1 < centroids.panels ? panel + 1 : 0);
#pragma unroll
            for (int i = 0; i < lefts; ++i) {
                const float greatest = scores.greatest(i);
                leaders[i].take(greatest, scores.reaching(i, greatest - windowOf(i)), panel);
            }
        }

        // A row's best score is the greatest of four lanes in each of `Across` warps.
        float tops[lefts];
#pragma unroll
        for (int i = 0; i < lefts; ++i) {
            tops[i] = fmaxf(leaders[i].best, __shfl_xor_sync(wholeWarp, leaders[i].best, 1));
            tops[i] = fmaxf(tops[i], __shfl_xor_sync(wholeWarp, tops[i], 2));
            if (Across > 1 && laneInWarp() % 4 == 0)
                bests[firstRow + LaneProducts::leftRow(i)][Products::rightGroup()] = tops[i];
        }
        if (Across > 1) __syncthreads();
        Shortlists::Four* own = &lists.at(Products::rightGroup(), tile * Products::tileRows + firstRow);
#pragma unroll
        for (int i = 0; i < lefts; ++i) {
#pragma unroll
            for (int group = 0; Across > 1 && group < Across; ++group)
                tops[i] = fmaxf(tops[i], bests[firstRow + LaneProducts::leftRow(i)][group]);
            own[LaneProducts::leftRow(i)].lanes[laneInWarp() % 4] = leaders[i].reaching(tops[i] - windowOf(i));
        }
    }
}

template <int Down, int Across>
void launchList(const Queue& queue, const Batch& batch, int pass, const FilterChunk& chunk,
                const FilterCentroids& centroids) {
    launch(queue, HalfProducts<Down, Across>::gridFor(*queue.device, chunk.rows.size()), listKernel<Down, Across>,
           batch, pass, chunk, centroids);
}

} // namespace

int groupsAcross(int k) {
    if (k <= HalfRows::groupRows) return 1;
    return 8 * roundUp(k, 256) <= 9 * roundUp(k, 128) ? 4 : 2;
}

std::size_t FilterCentroids::bytesFor(int k, int columns) {
    const std::size_t floatsEach = 1 + roundUp(columns, HalfRows::stepColumns);
    return HalfRows::bytesFor(k, columns) +
           roundUp(k, groupsAcross(k) * HalfRows::groupRows) * floatsEach * sizeof(float);
}

FilterCentroids FilterCentroids::in(std::byte* memory, int k, int columns) {
    const int across = groupsAcross(k), panelRows = across * HalfRows::groupRows;
    auto* offsets = reinterpret_cast<float*>(memory + HalfRows::bytesFor(k, columns));
    return {across, static_cast<int>(divideUp(k, panelRows)), HalfRows::in(memory, k, columns), offsets,
            offsets + roundUp(k, panelRows)};
}

void prepareFilter(const Queue& queue, const Batch& batch, int pass, const FilterCentroids& centroids) {
    launch(queue, std::size_t{warpLanes} * centroids.count(), prepareKernel, batch, pass, centroids);
}

void listCandidates(const Queue& queue, const Batch& batch, int pass, const FilterChunk& chunk,
                    const FilterCentroids& centroids) {
    if (centroids.across == 1) launchList<4, 1>(queue, batch, pass, chunk, centroids);
    if (centroids.across == 2) launchList<4, 2>(queue, batch, pass, chunk, centroids);
    if (centroids.across == 4) launchList<2, 4>(queue, batch, pass, chunk, centroids);
}

} // namespace lloyd::cuda
