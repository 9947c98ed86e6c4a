#include "compute/cuda/kernels/pair_tiles.h"

#include "compute/cuda/device/launch.cuh"

// A block computes a square of cells, and each thread keeps a few 4 x 4 patches of it in registers. The tables' columns
// are double-buffered in steps: while one step is read from shared memory, the next loads from global memory.

namespace lloyd::cuda {
namespace {

constexpr int patch = 4;

template <int ThreadsAcross, int PatchesAcross, int Depth, int BlocksPerMultiprocessor>
struct Shape {
    static constexpr int threadsAcross = ThreadsAcross, threads = ThreadsAcross * ThreadsAcross;
    static constexpr int patches = PatchesAcross, cells = patches * patch; ///< Per thread, along each axis.
    static constexpr int side = threadsAcross * cells;
    static constexpr int depth = Depth; ///< The number of table columns in a step.
    static constexpr int loadStep = threads / side, loads = depth / loadStep;
    static constexpr int blocksPerMultiprocessor = BlocksPerMultiprocessor;
};

/// `Large` does the most arithmetic per load. `Small` spreads a small tile over all multiprocessors, and takes deep
/// steps because it has few warps to hide memory latency.
using Large = Shape<16, 2, 8, 2>;
using Small = Shape<8, 1, 32, 4>;

/// One thread's share of the next step of one table: one row, at every `loadStep`-th column.
template <typename S>
class Loader {
public:
    /// Rows past `last` are clamped to `last`.
    __device__ Loader(const PointsView& table, std::size_t first, std::size_t last)
        : m_next(table.column(threadIdx.x / S::side) + min(first + threadIdx.x % S::side, last)),
          m_step(table.stride * S::loadStep) {}

    /// Loads the next step, of `left` remaining columns. It is padded with zeros, which add nothing under any metric.
    __device__ void fetch(int left) {
        if (left >= S::depth) {
#pragma unroll
            for (int i = 0; i < S::loads; ++i, m_next += m_step) m_values[i] = __ldg(m_next);
        } else {
#pragma unroll
            for (int i = 0; i < S::loads; ++i, m_next += m_step)
                m_values[i] = static_cast<int>(threadIdx.x) / S::side + i * S::loadStep < left ? __ldg(m_next) : 0;
        }
    }

    __device__ void store(float* step) const {
#pragma unroll
        for (int i = 0; i < S::loads; ++i) step[i * S::threads + threadIdx.x] = m_values[i];
    }

private:
    const float* m_next;
    std::size_t m_step;
    float m_values[S::loads];
};

/// Reads this thread's rows (or columns) of the square, for one table column of a step.
template <typename S>
__device__ void readOwn(const float* line, int thread, float (&own)[S::cells]) {
#pragma unroll
    for (int p = 0; p < S::patches; ++p)
        *reinterpret_cast<float4*>(own + p * patch) =
            reinterpret_cast<const float4*>(line)[p * S::threadsAcross + thread];
}

/// Writes four cells of a row, as far as they lie in the tile.
__device__ void storeFour(const Tile& tile, float* cells, std::size_t row, std::size_t column, float4 four,
                          bool aligned) {
    if (row >= tile.rows || column >= tile.columns) return;
    float* target = cells + row * tile.columns + column;
    if (aligned) return void(*reinterpret_cast<float4*>(target) = four);
    target[0] = four.x;
    if (column + 1 < tile.columns) target[1] = four.y;
    if (column + 2 < tile.columns) target[2] = four.z;
    if (column + 3 < tile.columns) target[3] = four.w;
}

/// The row and column of this block. With `mirrored`, blocks cover the lower triangle alone.
__device__ uint2 placeOfBlock(unsigned across, bool mirrored) {
    if (!mirrored) return {blockIdx.x / across, blockIdx.x % across};
    auto row = static_cast<unsigned>((sqrtf(8.0F * static_cast<float>(blockIdx.x) + 1) - 1) / 2);
    while (row * (row + 1) / 2 > blockIdx.x) --row;
    while ((row + 1) * (row + 2) / 2 <= blockIdx.x) ++row;
    return {row, blockIdx.x - row * (row + 1) / 2};
}

template <Metric Kind, typename S>
__global__ void __launch_bounds__(S::threads, S::blocksPerMultiprocessor)
    pairTileKernel(const PairView view, const Tile tile, bool mirrored, float* cells) {
    __shared__ alignas(16) float steps[2][2][S::depth * S::side]; // Double buffers for both tables.
    const uint2 place = placeOfBlock(divideUp(tile.columns, S::side), mirrored);
    const std::size_t top = std::size_t{place.x} * S::side, left = std::size_t{place.y} * S::side;
    // A warp is 4 threads down and 8 across, so that its stores fill whole sectors in either orientation.
    constexpr int warpsAcross = S::threadsAcross / 8;
    const int warp = threadIdx.x / warpLanes;
    const int down = warp / warpsAcross * 4 + laneInWarp() / 8, across = warp % warpsAcross * 8 + laneInWarp() % 8;

    Loader<S> first(view.first, tile.firstRow + top, tile.firstRow + tile.rows - 1);
    Loader<S> second(view.second, tile.firstColumn + left, tile.firstColumn + tile.columns - 1);
    first.fetch(view.first.columns);
    second.fetch(view.first.columns);
    float sums[S::cells][S::cells] = {};
    for (int remaining = view.first.columns, side = 0; remaining > 0; side ^= 1) {
        first.store(steps[side][0]);
        second.store(steps[side][1]);
        __syncthreads();
        remaining -= S::depth;
        first.fetch(remaining);
        second.fetch(remaining);
#pragma unroll
        for (int j = 0; j < S::depth; ++j) {
            alignas(16) float a[S::cells], b[S::cells];
            readOwn<S>(steps[side][0] + j * S::side, down, a);
            readOwn<S>(steps[side][1] + j * S::side, across, b);
#pragma unroll
            for (int r = 0; r < S::cells; ++r)
#pragma unroll
                for (int c = 0; c < S::cells; ++c) sums[r][c] = addToCell<Kind>(sums[r][c], a[r], b[c]);
        }
    }

    const bool aligned = (tile.columns * sizeof(float) | reinterpret_cast<std::uintptr_t>(cells)) % sizeof(float4) == 0;
#pragma unroll
    for (int p = 0; p < S::patches * S::patches; ++p) {
        const int r = p / S::patches * patch, c = p % S::patches * patch;
        const std::size_t row = top + r * S::threadsAcross + down * patch;
        const std::size_t column = left + c * S::threadsAcross + across * patch;
        float done[patch][patch];
#pragma unroll
        for (int i = 0; i < patch * patch; ++i)
            done[i / patch][i % patch] = finishCell<Kind>(sums[r + i / patch][c + i % patch], view.scale);
#pragma unroll
        for (int i = 0; i < patch; ++i) {
            storeFour(tile, cells, row + i, column, {done[i][0], done[i][1], done[i][2], done[i][3]}, aligned);
            if (mirrored && top != left)
                storeFour(tile, cells, column + i, row, {done[0][i], done[1][i], done[2][i], done[3][i]}, aligned);
        }
    }
}

template <typename S>
std::size_t blocksFor(const Tile& tile, bool mirrored) {
    const std::size_t down = divideUp(tile.rows, S::side);
    return mirrored ? down * (down + 1) / 2 : down * divideUp(tile.columns, S::side);
}

template <typename S>
void launchShape(const Queue& queue, const PairView& view, const Tile& tile, bool mirrored, float* cells) {
    void (*kernel)(PairView, Tile, bool, float*) = nullptr;
    withMetric(view.metric, [&]<Metric Kind> { kernel = pairTileKernel<Kind, S>; });
    launch(queue, Grid{Grid::Queued, blocksFor<S>(tile, mirrored), S::threads}, kernel, view, tile, mirrored, cells);
}

} // namespace

void computePairTile(const Queue& queue, const PairView& view, const Tile& tile, float* cells) {
    const bool mirrored =
        view.first.values == view.second.values && tile.firstRow == tile.firstColumn && tile.rows == tile.columns;
    const bool fillsDevice = 4 * blocksFor<Large>(tile, mirrored) >= std::size_t{3} * queue.device->multiprocessors;
    if (fillsDevice && std::min(tile.rows, tile.columns) > Large::side / 2)
        launchShape<Large>(queue, view, tile, mirrored, cells);
    else
        launchShape<Small>(queue, view, tile, mirrored, cells);
}

} // namespace lloyd::cuda
