#pragma once

#include "compute/data/points_info.h"
#include "compute/image/color_point.h"

// How both backends find an image's distinct colours, with no sort and no hash table.
//
// Each pixel sets one bit in a map of all 2^24 RGB values. A colour's index is the number of bits set before its own.
// If any pixel is not opaque the same is done again, with that index and the pixel's alpha as the key.

namespace lloyd {

constexpr std::size_t rgbKeyCount = 1 << 24;
constexpr std::size_t keysPerWord = 32;

LLOYD_PORTABLE constexpr std::uint32_t rgbKey(Argb pixel) {
    return visibleColor(pixel) & 0xffffff;
}

LLOYD_PORTABLE constexpr std::uint32_t alphaKey(std::uint32_t rgbIndex, Argb pixel) {
    return rgbIndex << 8 | alphaOf(pixel);
}

LLOYD_PORTABLE inline std::uint32_t countBits(std::uint32_t word) {
#ifdef __CUDA_ARCH__
    return __popc(word);
#else
    // `std::popcount` would be a library call, unless the whole build assumed a newer processor.
    word -= word >> 1 & 0x55555555;
    word = (word & 0x33333333) + (word >> 2 & 0x33333333);
    return ((word + (word >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
#endif
}

/// A bit set of the keys that occur, with prefix counts that give each key a dense index.
struct KeyMap {
    std::uint32_t* bits;
    std::uint32_t* before; ///< For each word, how many bits the earlier words have set.

    LLOYD_PORTABLE std::uint32_t indexOf(std::uint32_t key) const {
        const std::uint32_t word = key / keysPerWord;
        return before[word] + countBits(bits[word] & ((1U << key % keysPerWord) - 1));
    }
};

/// Exact totals over all pixels. A backend keeps one for each thread, and adds them up word by word. A coordinate is at
/// most 2^17 grid steps, so the squares of `maxPixels` pixels just fit.
struct ColorTotals {
    static constexpr int words = 10;
    /// Four column sums in grid steps, four sums of squares, and the counts of clear and of opaque pixels.
    std::int64_t word[words] = {};

    /// Alphas are whole numbers, and their squares would overflow on a finer grid.
    LLOYD_PORTABLE static constexpr float gridOf(int column) { return column == 3 ? 1 : colorGrid; }

    /// Counts `count` pixels of `color`, and writes its point to the columns that start at `values`.
    LLOYD_PORTABLE void place(Argb color, std::uint32_t count, ColorSpace space, int columns, float* values,
                              std::size_t stride) {
        const ColorPoint point = pointOf(color, space);
        for (int j = 0; j < 4; ++j) {
            if (j >= columns) break;
            const float value = point.at[j];
            const auto steps = static_cast<std::int64_t>(value * gridOf(j));
            values[j * stride] = value;
            word[j] += steps * count;
            word[4 + j] += steps * steps * count;
        }
        word[8] += alphaOf(color) == 0 ? count : 0;
        word[9] += alphaOf(color) == 255 ? count : 0;
    }
};

/// Throws an `Error` for an image that is empty or too large.
void checkPixelCount(std::size_t pixels);

PointsInfo imagePointsInfo(std::size_t colors, ColorSpace space, int columns, std::size_t pixels,
                           const ColorTotals& totals);

} // namespace lloyd
