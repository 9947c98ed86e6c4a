#include "compute/methods/kmeans/cuda/kernels/spatial_sort.h"

#include "compute/cuda/device/launch.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace lloyd::cuda {
namespace {

constexpr int keyBits = 24;

/// A cell's place along a Hilbert curve, by Skilling's method. Unlike a Z-order curve it makes no jumps, each of which
/// would leave a tile with a large box.
template <int Columns>
__device__ std::uint32_t hilbertKey(std::uint32_t (&cell)[Columns]) {
    std::uint32_t gray = 0;
#pragma unroll
    for (int level = keyBits / Columns - 1; level >= 0; --level) {
        const std::uint32_t below = (1U << level) - 1;
#pragma unroll
        for (int j = 0; j < Columns; ++j) {
            // Either the lower bits of the first axis are inverted, or they are swapped with those of axis j.
            const std::uint32_t bit = cell[j] >> level & 1, differing = bit ? 0 : (cell[0] ^ cell[j]) & below;
            cell[0] ^= bit ? below : differing;
            cell[j] ^= differing;
            gray = gray << 1 | bit;
        }
    }
    for (int shift = 1; shift < keyBits; shift *= 2) gray ^= gray >> shift;
    return gray;
}

template <int Columns>
__global__ void keysKernel(const PointsView points, RowRange range, const SortGrid grid, std::uint32_t* keys,
                           std::uint32_t* rows) {
    constexpr int cells = 1 << keyBits / Columns;
    const float scale = grid.side > 0 ? cells / grid.side : 0;
    for (std::size_t i = threadInGrid(); range.begin + i < range.end; i += threadsInGrid()) {
        std::uint32_t cell[Columns];
#pragma unroll
        for (int j = 0; j < Columns; ++j) {
            const float place = (points.at(range.begin + i, j) - grid.low[j]) * scale;
            cell[j] = static_cast<std::uint32_t>(fminf(fmaxf(place, 0), cells - 1));
        }
        keys[i] = hilbertKey(cell);
        rows[i] = static_cast<std::uint32_t>(range.begin + i);
    }
}

/// A warp fills a tile. The padding repeats the last row.
template <int Columns>
__global__ void tilesKernel(const PointsView points, RowRange range, const std::uint32_t* order,
                            const SortedTiles tiles) {
    constexpr std::size_t rowsEach = SortedTiles::rowsEach;
    for (std::size_t first = range.begin + threadInGrid() / warpLanes * rowsEach; first < range.end;
         first += threadsInGrid() / warpLanes * rowsEach) {
        constexpr int perLane = rowsEach / warpLanes;
        std::uint32_t origins[perLane];
        float values[perLane][Columns];
#pragma unroll
        for (int i = 0; i < perLane; ++i)
            origins[i] = order[min(first + i * warpLanes + laneInWarp(), range.end - 1) - range.begin];
#pragma unroll
        for (int i = 0; i < perLane * Columns; ++i)
            values[i / Columns][i % Columns] = points.at(origins[i / Columns], i % Columns);

#pragma unroll
        for (int i = 0; i < perLane; ++i) {
            const std::size_t row = first + i * warpLanes + laneInWarp();
            if (row >= points.stride) break;
            tiles.origins[row] = origins[i];
            if (points.weights) tiles.weights[row] = points.weights[origins[i]];
#pragma unroll
            for (int j = 0; j < Columns; ++j) tiles.values[j * points.stride + row] = values[i][j];
        }

        TileBox box{};
#pragma unroll
        for (int j = 0; j < Columns; ++j) {
            box.low[j] = warpMin(fminf(fminf(values[0][j], values[1][j]), fminf(values[2][j], values[3][j])));
            box.high[j] = warpMax(fmaxf(fmaxf(values[0][j], values[1][j]), fmaxf(values[2][j], values[3][j])));
        }
        if (laneInWarp() == 0) tiles.boxes[first / rowsEach] = box;
    }
}

__global__ void copyLabelsKernel(const std::uint8_t* labels, std::size_t rows, const SortedTiles tiles) {
    for (std::size_t row = threadInGrid(); row < rows; row += threadsInGrid())
        tiles.labels[row] = labels[tiles.origins[row]];
}

/// Sorts `rows` by `keys`. With a null `scratch`, it only sets `bytes` to the scratch size needed.
void sortPairs(void* scratch, std::size_t& bytes, cub::DoubleBuffer<std::uint32_t>& keys,
               cub::DoubleBuffer<std::uint32_t>& rows, std::size_t count, cudaStream_t stream) {
    checkCuda(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, rows, static_cast<int>(count), 0, keyBits, stream));
}

/// Returns the length of each of the sort's four arrays: the keys and the row indices, both double-buffered.
std::size_t arrayWords(std::size_t rows) {
    return roundUp(rows, RowRange::alignment);
}

template <int Columns>
void sortColumns(const Queue& queue, const PointsView& points, RowRange range, const SortGrid& grid,
                 std::span<std::byte> scratch, const SortedTiles& tiles) {
    auto* words = reinterpret_cast<std::uint32_t*>(scratch.data());
    const std::size_t each = arrayWords(range.size());
    cub::DoubleBuffer keys(words, words + each), rows(words + 2 * each, words + 3 * each);
    launch(queue, range.size(), keysKernel<Columns>, points, range, grid, keys.Current(), rows.Current());
    std::size_t bytes = scratch.size() - 4 * each * sizeof(std::uint32_t);
    sortPairs(words + 4 * each, bytes, keys, rows, range.size(), queue.stream);
    launch(queue, divideUp(range.size(), SortedTiles::rowsEach) * warpLanes, tilesKernel<Columns>, points, range,
           rows.Current(), tiles);
}

} // namespace

std::size_t sortScratchBytes(std::size_t rows) {
    std::size_t bytes = 0;
    cub::DoubleBuffer<std::uint32_t> none;
    sortPairs(nullptr, bytes, none, none, rows, nullptr);
    return bytes + 4 * arrayWords(rows) * sizeof(std::uint32_t);
}

void sortSegment(const Queue& queue, const PointsView& points, RowRange range, const SortGrid& grid,
                 std::span<std::byte> scratch, const SortedTiles& tiles) {
    const auto sort = points.columns == 2 ? sortColumns<2> : (points.columns == 3 ? sortColumns<3> : sortColumns<4>);
    sort(queue, points, range, grid, scratch, tiles);
}

void copyLabelsToTiles(const Queue& queue, const std::uint8_t* labels, std::size_t rows, const SortedTiles& tiles) {
    launch(queue, rows, copyLabelsKernel, labels, rows, tiles);
}

} // namespace lloyd::cuda
