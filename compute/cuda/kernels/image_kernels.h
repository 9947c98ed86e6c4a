#pragma once

#include "compute/core/labels.h"
#include "compute/cuda/device/queue.h"
#include "compute/image/distinct_colors.h"

// The kernels for the steps of `distinct_colors.h`, and for mapping the colours' labels back to pixels.

namespace lloyd::cuda {

/// An image's pixels and their keys. A key is the RGB value or, if `rgbIndices` is not null, that index with alpha.
struct PixelKeys {
    const Argb* pixels;
    std::size_t count;
    const std::uint32_t* rgbIndices;
};

/// Sets each key's bit, and makes `*anyAlpha` not 0 if some pixel is not opaque.
void markKeys(const Queue& queue, PixelKeys keys, RowRange range, std::uint32_t* bits, std::uint32_t* anyAlpha);

/// Fills `map.before` for `words` words. Call it first with a null `scratch`, to learn how many bytes that needs.
void countKeys(const Queue& queue, KeyMap map, std::size_t words, void* scratch, std::size_t& scratchBytes);

/// Writes each pixel's colour index to `indices`, which may alias `keys.rgbIndices`. Unless `counts` is null, it also
/// counts the pixel and records its colour in `colors`.
void indexPixels(const Queue& queue, PixelKeys keys, RowRange range, KeyMap map, std::uint32_t* indices,
                 std::uint32_t* counts, Argb* colors);

/// Writes a range of colours as points, possibly into the columns' padding, and adds them to `totals`, the words of a
/// `ColorTotals`.
void placeColors(const Queue& queue, const Argb* colors, const std::uint32_t* counts, RowRange range,
                 std::size_t stride, ColorSpace space, int columns, float* values, std::int64_t* totals);

void labelPixels(const Queue& queue, const std::uint32_t* indices, RowRange range, LabelsView ofColors,
                 LabelsView ofPixels);

} // namespace lloyd::cuda
