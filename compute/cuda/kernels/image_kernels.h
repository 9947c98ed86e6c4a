#pragma once

#include "compute/core/labels.h"
#include "compute/cuda/device/queue.h"
#include "compute/image/distinct_colors.h"

// The steps of `distinct_colors.h`, and the way back from colours to pixels.

namespace lloyd::cuda {

/// An image's pixels and their keys: RGB values, or where `rgbIndices` is not null, those indices with alpha.
struct PixelKeys {
    const Argb* pixels;
    std::size_t count;
    const std::uint32_t* rgbIndices;
};

/// Sets each key's bit, and makes `*anyAlpha` not 0 if some pixel is not opaque.
void markKeys(const Queue& queue, PixelKeys keys, RowRange range, std::uint32_t* bits, std::uint32_t* anyAlpha);

/// Fills `map.before` for `words` words. Call it first with a null `scratch`, to learn how many bytes that needs.
void countKeys(const Queue& queue, KeyMap map, std::size_t words, void* scratch, std::size_t& scratchBytes);

/// Writes each pixel's index, which may replace its RGB index. Unless `counts` is null, also adds the pixel to its
/// count and notes its colour.
void indexPixels(const Queue& queue, PixelKeys keys, RowRange range, KeyMap map, std::uint32_t* indices,
                 std::uint32_t* counts, Argb* colors);

/// Writes a range of the columns, which may reach into their padding, and adds to `totals`, the words of a
/// `ColorTotals`.
void placeColors(const Queue& queue, const Argb* colors, const std::uint32_t* counts, RowRange range,
                 std::size_t stride, ColorSpace space, int columns, float* values, std::int64_t* totals);

void labelPixels(const Queue& queue, const std::uint32_t* indices, RowRange range, LabelsView ofColors,
                 LabelsView ofPixels);

} // namespace lloyd::cuda
