#include "compute/methods/gmm/cuda/tile_kernels.h"

#include "compute/cuda/device/launch.cuh"
#include "compute/methods/gmm/rules/shares.h"

namespace lloyd::cuda {
namespace {

using namespace gmm;

constexpr int rowsPerThread = 4, stripRows = rowsPerThread * warpLanes, blockWarps = blockThreads / warpLanes;
static_assert(slots == warpLanes && tileRows == rowsPerThread * blockThreads && tileRows == RowRange::alignment);

/// Four values that are loaded or stored at once.
template <typename T>
struct alignas(16) Four {
    T at[4];
};

template <typename T>
__device__ Four<T> fourAt(const T* values) {
    return *reinterpret_cast<const Four<T>*>(values);
}

__device__ unsigned warpInGrid() {
    return blockIdx.x * blockWarps + threadIdx.x / warpLanes;
}

/// Where the scratch of a tile and a component begins, in units of its size.
__device__ std::size_t listOf(const MixtureWork& work, unsigned tile, int c) {
    return std::size_t{tile} * work.shape.k + c;
}

/// Half the squared Mahalanobis distances of four rows from a mean.
template <typename Real>
__device__ Four<Real> exponentsOf(const MixtureWork& work, const float* rows, const Real* mean, const Real* factor) {
    const PassShape& shape = work.shape;
    Four<Real> sums{};
    for (int top = 0; top < shape.columns; top += blockSide) {
        Real z[blockSide][rowsPerThread] = {};
        const int firstColumn = shape.triangular ? 0 : top;
        const float* column = rows + firstColumn * work.points.stride;
        for (int left = firstColumn; left <= top; left += blockSide) {
            const Four<Real> means = fourAt(mean + left);
#pragma unroll
            for (int j = 0; j < blockSide; ++j, column += work.points.stride) {
                if (left + j >= shape.columns) break;
                const Four<float> values = fourAt(column);
                if (shape.triangular) {
                    const Four<Real> entries = fourAt(factor);
                    factor += blockSide;
                    for (int r = 0; r < rowsPerThread; ++r)
                        for (int i = 0; i < blockSide; ++i)
                            z[i][r] = fma(entries.at[i], values.at[r] - means.at[j], z[i][r]);
                } else {
                    for (int r = 0; r < rowsPerThread; ++r) z[j][r] = factor[left + j] * (values.at[r] - means.at[j]);
                }
            }
        }
        for (int i = 0; i < blockSide; ++i)
            for (int r = 0; r < rowsPerThread; ++r) sums.at[r] = fma(z[i][r], z[i][r], sums.at[r]);
    }
    return sums;
}

/// A warp takes a strip of rows and `each` components. The warps of a block mostly share a strip, and so the cache.
template <typename Real>
__global__ void __launch_bounds__(blockThreads) measureDensities(MixtureWork work, int each, unsigned groups) {
    const PassShape& shape = work.shape;
    const std::size_t offset = std::size_t{warpInGrid() / groups} * stripRows + laneInWarp() * rowsPerThread;
    if (work.rows.begin + offset >= work.rows.end) return;
    const auto* model = static_cast<const Real*>(work.model);
    const int first = static_cast<int>(warpInGrid() % groups) * each, end = min(shape.k, first + each);
    float* out = work.shares + listOf(work, offset / tileRows, first) * tileRows + offset % tileRows;
    for (int c = first; c < end; ++c, out += tileRows) {
        const Four<Real> sums = exponentsOf(work, work.points.values + work.rows.begin + offset,
                                            model + shape.meanAt(c), model + shape.factorAt(c));
        const Real constant = model[shape.constantAt(c)], most = greatestExponent;
        Four<float> logs;
        for (int r = 0; r < rowsPerThread; ++r)
            logs.at[r] = static_cast<float>(constant - (sums.at[r] < most ? sums.at[r] : most));
        *reinterpret_cast<Four<float>*>(out) = logs;
    }
}

/// What the ranking found for each row of a tile. Rows past the end have no weight.
struct RankedRows {
    alignas(16) float logSums[tileRows];
    float weights[tileRows];
    int labels[tileRows];
    unsigned long long moved;
};

__device__ void rankRows(const MixtureWork& work, RankedRows& ranked) {
    const int k = work.shape.k, first = static_cast<int>(threadIdx.x) * rowsPerThread;
    const std::size_t firstRow = work.rows.begin + std::size_t{blockIdx.x} * tileRows + first;
    Ranking rankings[rowsPerThread];
    if (firstRow < work.rows.end) {
        const float* logs = work.shares + listOf(work, blockIdx.x, 0) * tileRows + first;
        const Four<float> leading = fourAt(logs);
        for (int r = 0; r < rowsPerThread; ++r) rankings[r].top = leading.at[r];
#pragma unroll 4
        for (int c = 1; c < k; ++c) {
            const Four<float> values = fourAt(logs + c * tileRows);
            for (int r = 0; r < rowsPerThread; ++r) rankings[r].add(c, values.at[r]);
        }
    }
    unsigned long long moved = 0;
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
        const bool exists = firstRow + r < work.rows.end;
        const std::uint32_t weight = exists ? work.points.weight(firstRow + r) : 0;
        if (exists && rankings[r].writeTo(work.outputs, firstRow + r, k)) moved += weight;
        ranked.logSums[first + r] = rankings[r].top + logOf(rankings[r].sum);
        ranked.weights[first + r] = static_cast<float>(weight);
        ranked.labels[first + r] = rankings[r].best;
    }
    moved = warpSum(moved);
    if (laneInWarp() == 0 && moved > 0) atomicAdd(&ranked.moved, moved);
}

/// Lists the rows that have a share in a component, in place of its log densities. Lane 0 returns the weight of the
/// rows that it labels.
__device__ unsigned long long listMembers(const MixtureWork& work, const RankedRows& ranked, int c) {
    const std::size_t list = listOf(work, blockIdx.x, c);
    float* shares = work.shares + list * tileRows;
    std::uint16_t* members = work.members + list * tileRows;
    const bool lists = work.shape.moments != Moments::None, hard = work.shape.hard;
    const int lane = laneInWarp();
    constexpr int ahead = 8;
    unsigned size = 0; // A lane has 32 weights of up to 2^24.
    int count = 0;
    for (int first = lane; first < tileRows; first += ahead * warpLanes) {
        float logs[ahead];
#pragma unroll
        for (int i = 0; i < ahead; ++i) logs[i] = lists ? shares[first + i * warpLanes] : 0;
        __syncwarp();
#pragma unroll
        for (int i = 0; i < ahead; ++i) {
            const int row = first + i * warpLanes;
            const float weight = ranked.weights[row], logShare = hard ? 0 : logs[i] - ranked.logSums[row];
            const bool owned = ranked.labels[row] == c;
            size += owned ? static_cast<unsigned>(weight) : 0;
            const bool belongs = lists && weight > 0 && (hard ? owned : logShare > leastLogShare);
            const unsigned voters = __ballot_sync(wholeWarp, belongs);
            if (belongs) {
                const int place = count + __popc(voters & ((1U << lane) - 1));
                shares[place] = shareOf(logShare) * weight;
                members[place] = static_cast<std::uint16_t>(row);
            }
            count += __popc(voters);
        }
    }
    if (lane == 0) work.memberCounts[list] = count;
    return warpSum<unsigned long long>(size);
}

/// A block takes a tile: first a thread ranks the components for four rows, and then a warp lists a component's
/// members.
__global__ void __launch_bounds__(blockThreads) rankComponents(MixtureWork work) {
    __shared__ RankedRows ranked;
    if (threadIdx.x == 0) ranked.moved = 0;
    __syncthreads();
    rankRows(work, ranked);
    __syncthreads();

    double* totals = work.tileTotals + blockIdx.x * work.shape.totalCount();
    const int warp = static_cast<int>(threadIdx.x / warpLanes), lane = laneInWarp();
    for (int c = warp; c < work.shape.k; c += blockWarps) {
        const unsigned long long size = listMembers(work, ranked, c);
        if (lane == 0) totals[PassShape::sizesAt + c] = static_cast<double>(size);
    }
    if (warp != blockWarps - 1) return;
    double likelihood = 0;
    for (int row = lane; row < tileRows; row += slots) likelihood += double{ranked.weights[row]} * ranked.logSums[row];
    likelihood = warpSum(likelihood);
    if (lane != 0) return;
    totals[PassShape::likelihoodAt] = likelihood;
    totals[PassShape::movedAt] = static_cast<double>(ranked.moved);
}

/// A warp takes one block of one component's second moments in one tile, with a slot in each lane. A block on the
/// diagonal also sums its columns' first moments.
template <typename Real>
__global__ void __launch_bounds__(blockThreads) sumMoments(MixtureWork work, unsigned lists, unsigned blocks) {
    const PassShape& shape = work.shape;
    const unsigned list = warpInGrid() / blocks, tile = list / shape.k;
    if (list >= lists) return;
    const int c = static_cast<int>(list % shape.k), block = static_cast<int>(warpInGrid() % blocks);
    int top = block, left = block;
    if (shape.moments == Moments::Full) {
        top = static_cast<int>((sqrtf(8.F * static_cast<float>(block) + 1) - 1) / 2);
        left = block - static_cast<int>(triangle(top));
    }
    top *= blockSide;
    left *= blockSide;

    const Real* mean = static_cast<const Real*>(work.model) + shape.meanAt(c);
    const Four<Real> topMeans = fourAt(mean + top), leftMeans = fourAt(mean + left);
    const float* rows = work.points.values + work.rows.begin + std::size_t{tile} * tileRows;
    const float *topColumns = rows + top * work.points.stride, *leftColumns = rows + left * work.points.stride;
    const float* shares = work.shares + std::size_t{list} * tileRows;
    const std::uint16_t* members = work.members + std::size_t{list} * tileRows;
    Real second[blockSide][blockSide] = {}, first[blockSide] = {}, weight = 0;
#pragma unroll 2
    for (int p = laneInWarp(), count = work.memberCounts[list]; p < count; p += slots) {
        const Real share = shares[p];
        const int row = members[p];
        Real down[blockSide], across[blockSide];
        for (int i = 0; i < blockSide; ++i) {
            down[i] = top + i < shape.columns ? topColumns[i * work.points.stride + row] - topMeans.at[i] : 0;
            across[i] = top == left ? down[i] : leftColumns[i * work.points.stride + row] - leftMeans.at[i];
        }
        weight += share;
        for (int i = 0; i < blockSide; ++i) {
            const Real weighted = share * down[i];
            first[i] += weighted;
            for (int j = 0; j < blockSide; ++j) second[i][j] = fma(weighted, across[j], second[i][j]);
        }
    }

    double* out = work.tileTotals + tile * shape.totalCount() + shape.momentsAt(c);
    const auto put = [&](std::size_t at, Real slot) {
        const Real sum = warpSum(slot);
        if (laneInWarp() == 0) out[at] = sum;
    };
    if (top == 0) put(0, weight);
#pragma unroll
    for (int i = 0; i < blockSide; ++i) {
        if (top == left && top + i < shape.columns) put(1 + top + i, first[i]);
#pragma unroll
        for (int j = 0; j < blockSide; ++j)
            if (shape.hasProduct(top + i, left + j)) put(shape.productAt(top + i, left + j), second[i][j]);
    }
}

/// Adds the tiles' totals in order. A block takes 32 totals: its first warp adds a batch of tiles while all its warps
/// fetch the next.
__global__ void __launch_bounds__(blockThreads) addTiles(MixtureWork work, int tiles) {
    constexpr int each = 16, batch = each * blockWarps;
    __shared__ double fetched[batch][warpLanes];
    const std::size_t count = work.shape.totalCount(), index = std::size_t{blockIdx.x} * warpLanes + laneInWarp();
    const int own = static_cast<int>(threadIdx.x / warpLanes) * each;
    const bool adds = own == 0 && index < count;
    double total = adds && work.rows.begin > 0 ? work.totals[index] : 0;
    for (int first = 0; first < tiles + batch; first += batch) {
        double next[each];
#pragma unroll
        for (int i = 0; i < each; ++i)
            next[i] = first + own + i < tiles && index < count ? work.tileTotals[(first + own + i) * count + index] : 0;
        if (adds && first > 0) {
#pragma unroll 32
            for (int i = 0; i < batch; ++i) total += fetched[i][laneInWarp()];
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < each; ++i) fetched[own + i][laneInWarp()] = next[i];
        __syncthreads();
    }
    if (adds) work.totals[index] = total;
}

Grid gridOfWarps(std::size_t warps) {
    return {Grid::Queued, divideUp(warps, blockWarps), blockThreads};
}

} // namespace

void queueMixturePass(const Queue& queue, const MixtureWork& work) {
    const PassShape& shape = work.shape;
    const std::size_t tiles = divideUp(work.rows.size(), tileRows), lists = tiles * shape.k;

    const int each = std::clamp(static_cast<int>(256 / shape.factorSize()), 1, 8);
    const std::size_t groups = divideUp(shape.k, each);
    launch(queue, gridOfWarps(divideUp(work.rows.size(), stripRows) * groups),
           work.inDouble ? measureDensities<double> : measureDensities<float>, work, each, groups);
    launch(queue, gridOfWarps(tiles * blockWarps), rankComponents, work);
    if (shape.moments != Moments::None) {
        const std::size_t blocks = shape.moments == Moments::Full ? triangle(shape.panels()) : shape.panels();
        launch(queue, gridOfWarps(lists * blocks), work.inDouble ? sumMoments<double> : sumMoments<float>, work, lists,
               blocks);
    }
    launch(queue, gridOfWarps(divideUp(shape.totalCount(), warpLanes) * blockWarps), addTiles, work, tiles);
}

} // namespace lloyd::cuda
