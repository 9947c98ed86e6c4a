#include "compute/analysis/cuda/silhouette_kernels.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {
namespace {

using namespace silhouettes;

/// A thread keeps the squared distances from this many rows of its own to this many others in registers.
constexpr int ownRows = 4, otherRows = 16;
constexpr int warpRows = warpLanes * ownRows;
constexpr int runsPerBlock = 4;

/// One column of a thread's rows and of the others. All lanes read the same others, so those loads are shared.
struct Coordinates {
    alignas(16) float own[ownRows], others[otherRows];

    __device__ void load(const float* rows, const float* otherFirst) {
        *reinterpret_cast<float4*>(own) = __ldg(reinterpret_cast<const float4*>(rows));
#pragma unroll
        for (int i = 0; i < otherRows / 4; ++i)
            reinterpret_cast<float4*>(others)[i] = __ldg(reinterpret_cast<const float4*>(otherFirst) + i);
    }

    __device__ void addTo(float (&squares)[otherRows][ownRows]) const {
#pragma unroll
        for (int o = 0; o < otherRows; ++o)
#pragma unroll
            for (int r = 0; r < ownRows; ++r)
                squares[o][r] = fmaf(own[r] - others[o], own[r] - others[o], squares[o][r]);
    }
};

/// Below this, `quickRoot` may be wrong.
constexpr float leastQuickSquare = 0x1p-100F;

/// The correctly rounded root, by one step of Newton's method from the hardware's estimate. `sqrtf` takes the same
/// steps, but branches around each of them for the least values, which keeps several roots from overlapping.
__device__ float quickRoot(float square) {
    float inverse = 0;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(square));
    const float root = square * inverse;
    return fmaf(fmaf(-root, root, square), 0.5F * inverse, root);
}

/// The same for any square. Scaling by a power of four changes no digit.
__device__ float anyRoot(float square) {
    const bool tiny = square < leastQuickSquare;
    const float root = quickRoot(square * (tiny ? 0x1p100F : 1)) * (tiny ? 0x1p-50F : 1);
    return square == 0 ? 0 : root;
}

/// Adds the roots of the squares of the others from `first` on, as far as they lie in `run`.
__device__ void addRoots(const float (&squares)[otherRows][ownRows], std::uint32_t first, RowSpan run,
                         float (&sums)[ownRows]) {
    float least = INFINITY;
#pragma unroll
    for (int i = 0; i < otherRows * ownRows; ++i) least = fminf(least, squares[i / ownRows][i % ownRows]);
    if (least >= leastQuickSquare && first >= run.begin && first + otherRows <= run.end) {
#pragma unroll
        for (int i = 0; i < otherRows * ownRows; ++i) sums[i % ownRows] += quickRoot(squares[i / ownRows][i % ownRows]);
        return;
    }
#pragma unroll
    for (int o = 0; o < otherRows; ++o) {
        if (!run.holds(first + o)) continue;
#pragma unroll
        for (int r = 0; r < ownRows; ++r) sums[r] += anyRoot(squares[o][r]);
    }
}

/// A warp measures 128 rows against one run. The warps of a block have the same rows, and share them in the cache.
__global__ void __launch_bounds__(runsPerBlock* warpLanes, 4)
    runSumsKernel(const PointsView rows, const RowBand others, const Run* runs, unsigned count, float* runSums) {
    const auto across = static_cast<unsigned>(divideUp(count, runsPerBlock));
    const unsigned index = blockIdx.x % across * runsPerBlock + threadIdx.x / warpLanes;
    const unsigned row = blockIdx.x / across * warpRows + laneInWarp() * ownRows;
    if (index >= count || row >= rows.rows) return;
    const RowSpan run = runs[index].rows;
    alignas(16) float sums[ownRows] = {};
    for (std::uint32_t first = run.begin - run.begin % otherRows; first < run.end; first += otherRows) {
        const float *own = rows.values + row, *other = others.points.values + (first - others.first);
        float squares[otherRows][ownRows] = {};
        Coordinates even, odd; // Each is loaded while the other is used.
        even.load(own, other);
        for (int left = rows.columns;; left -= 2) {
            if (left > 1) odd.load(own += rows.stride, other += others.points.stride);
            even.addTo(squares);
            if (left == 1) break;
            if (left > 2) even.load(own += rows.stride, other += others.points.stride);
            odd.addTo(squares);
            if (left == 2) break;
        }
        addRoots(squares, first, run, sums);
    }
    *reinterpret_cast<float4*>(runSums + index * rows.stride + row) = *reinterpret_cast<const float4*>(sums);
}

__global__ void foldRunsKernel(const RowBand rows, const Run* runs, unsigned count, const float* runSums,
                               MeanDistances* known) {
    for (std::size_t row = threadInGrid(); row < rows.points.rows; row += threadsInGrid()) {
        MeanDistances own = known[row];
#pragma unroll 4
        for (unsigned i = 0; i < count; ++i)
            own.addRun(rows.first + row, runs[i], __ldg(runSums + i * rows.points.stride + row));
        known[row] = own;
    }
}

__global__ void ballsKernel(const RowBand rows, const Ball* balls, const double* means, unsigned count,
                            MeanDistances* known) {
    for (std::size_t row = threadInGrid(); row < rows.points.rows; row += threadsInGrid()) {
        MeanDistances own = known[row];
        for (unsigned i = 0; i < count; ++i) {
            const double* mean = means + std::size_t{i} * rows.points.columns;
            const double square = rows.points.preciseDistance(row, [mean](int j) { return mean[j]; });
            own.addCluster(rows.first + row, balls[i].rows, balls[i].distancesFrom(square));
        }
        known[row] = own;
    }
}

} // namespace

void addRuns(const Queue& queue, const RowBand& rows, const RowBand& others, const Run* runs, std::size_t count,
             float* scratch, MeanDistances* known) {
    const std::size_t blocks = divideUp(rows.points.rows, warpRows) * divideUp(count, runsPerBlock);
    launch(queue, Grid{Grid::Queued, blocks, runsPerBlock * warpLanes}, runSumsKernel, rows.points, others, runs,
           static_cast<unsigned>(count), scratch);
    launch(queue, rows.points.rows, foldRunsKernel, rows, runs, static_cast<unsigned>(count), scratch, known);
}

void addBalls(const Queue& queue, const RowBand& rows, const Ball* balls, const double* means, std::size_t count,
              MeanDistances* known) {
    launch(queue, rows.points.rows, ballsKernel, rows, balls, means, static_cast<unsigned>(count), known);
}

} // namespace lloyd::cuda
