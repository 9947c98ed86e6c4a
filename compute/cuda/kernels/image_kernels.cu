#include "compute/cuda/kernels/image_kernels.h"

#include "compute/cuda/device/block_sums.cuh"

#include <cub/device/device_scan.cuh>
#include <thrust/iterator/transform_iterator.h>

namespace lloyd::cuda {
namespace {

__device__ std::uint32_t keyAt(const PixelKeys& keys, std::size_t i) {
    return keys.rgbIndices ? alphaKey(keys.rgbIndices[i], keys.pixels[i]) : rgbKey(keys.pixels[i]);
}

__global__ void markKernel(PixelKeys keys, RowRange range, std::uint32_t* bits, std::uint32_t* anyAlpha) {
    bool opaque = true;
    for (std::size_t i = range.begin + threadInGrid(); i < range.end; i += threadsInGrid()) {
        const std::uint32_t key = keyAt(keys, i);
        const std::uint32_t bit = 1U << key % keysPerWord;
        // A stale read only costs an atomic operation that changes nothing.
        if ((bits[key / keysPerWord] & bit) == 0) atomicOr(bits + key / keysPerWord, bit);
        opaque = opaque && alphaOf(keys.pixels[i]) == 255;
    }
    if (!__all_sync(wholeWarp, opaque) && laneInWarp() == 0) atomicOr(anyAlpha, 1);
}

struct CountBits {
    __device__ std::uint32_t operator()(std::uint32_t word) const { return countBits(word); }
};

__global__ void indexKernel(PixelKeys keys, RowRange range, KeyMap map, std::uint32_t* indices, std::uint32_t* counts,
                            Argb* colors) {
    for (std::size_t first = range.begin + threadInGrid() - laneInWarp(); first < range.end; first += threadsInGrid()) {
        const std::size_t i = first + laneInWarp();
        const bool real = i < range.end;
        const std::uint32_t index = real ? map.indexOf(keyAt(keys, i)) : 0xffffffff;
        if (real) indices[i] = index;
        if (!counts) continue;
        // Lanes with the same colour share one atomic addition, or a flat background would serialize on one address.
        const unsigned alike = __match_any_sync(wholeWarp, index);
        if (real && laneInWarp() == __ffs(static_cast<int>(alike)) - 1 && atomicAdd(counts + index, __popc(alike)) == 0)
            colors[index] = visibleColor(keys.pixels[i]);
    }
}

__global__ void placeKernel(const Argb* colors, const std::uint32_t* counts, RowRange range, std::size_t stride,
                            ColorSpace space, int columns, float* values, std::int64_t* totals) {
    __shared__ std::uint32_t memory[ColorTotals::words * warpLanes * 2];
    const BlockSums sums(memory, sizeof memory, ColorTotals::words, totals);
    ColorTotals local;
    for (std::size_t i = range.begin + threadInGrid(); i < range.end; i += threadsInGrid())
        local.place(counts[i] != 0 ? colors[i] : 0, counts[i], space, columns, values + i, stride);
#pragma unroll
    for (int word = 0; word < ColorTotals::words; ++word) sums.addShared(word, local.word[word]);
    sums.flush();
}

__global__ void labelPixelsKernel(const std::uint32_t* indices, RowRange range, LabelsView ofColors,
                                  LabelsView ofPixels) {
    for (std::size_t i = range.begin + threadInGrid(); i < range.end; i += threadsInGrid())
        ofPixels.set(i, ofColors[indices[i]]);
}

} // namespace

void markKeys(const Queue& queue, PixelKeys keys, RowRange range, std::uint32_t* bits, std::uint32_t* anyAlpha) {
    launch(queue, range.size(), markKernel, keys, range, bits, anyAlpha);
}

void countKeys(const Queue& queue, KeyMap map, std::size_t words, void* scratch, std::size_t& scratchBytes) {
    checkCuda(cub::DeviceScan::ExclusiveSum(scratch, scratchBytes,
                                            thrust::make_transform_iterator(map.bits, CountBits{}), map.before,
                                            static_cast<int>(words), queue.stream));
}

void indexPixels(const Queue& queue, PixelKeys keys, RowRange range, KeyMap map, std::uint32_t* indices,
                 std::uint32_t* counts, Argb* colors) {
    launch(queue, range.size(), indexKernel, keys, range, map, indices, counts, colors);
}

void placeColors(const Queue& queue, const Argb* colors, const std::uint32_t* counts, RowRange range,
                 std::size_t stride, ColorSpace space, int columns, float* values, std::int64_t* totals) {
    launch(queue, range.size(), placeKernel, colors, counts, range, stride, space, columns, values, totals);
}

void labelPixels(const Queue& queue, const std::uint32_t* indices, RowRange range, LabelsView ofColors,
                 LabelsView ofPixels) {
    launch(queue, range.size(), labelPixelsKernel, indices, range, ofColors, ofPixels);
}

} // namespace lloyd::cuda
