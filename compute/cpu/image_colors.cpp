#include "compute/cpu/image_colors.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/image/distinct_colors.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace lloyd::cpu {
namespace {

constexpr std::size_t pixelGrain = 1 << 15;

/// Writes the index of each pixel's key among the distinct keys to `indices`. Returns the number of distinct keys.
template <typename KeyOf>
std::size_t indexKeys(std::size_t keyCount, KeyOf keyOf, Buffer<std::uint32_t>& indices, Pacer& pacer) {
    std::vector<std::uint32_t> bits(keyCount / keysPerWord);
    Buffer<std::uint32_t> before(bits.size());
    const KeyMap map{bits.data(), before.data()};
    parallelFor(indices.size(), pixelGrain, pacer, [=](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const std::uint32_t key = keyOf(i);
            const std::uint32_t bit = 1U << key % keysPerWord;
            const std::atomic_ref word(map.bits[key / keysPerWord]);
            if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
        }
    });
    std::uint32_t distinct = 0;
    for (std::size_t word = 0; word < bits.size(); ++word) {
        // No key asks for an empty word. Nearly all are empty in a small image, such as a frame of an animation.
        if (bits[word] == 0) continue;
        before[word] = distinct;
        distinct += countBits(bits[word]);
    }
    parallelFor(indices.size(), pixelGrain, pacer, [=, out = indices.data()](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) out[i] = map.indexOf(keyOf(i));
    });
    return distinct;
}

bool isOpaque(Pixels pixels, Pacer& pacer) {
    std::atomic<Argb> common = ~Argb{0};
    parallelFor(pixels.size(), 8 * pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        Argb local = ~Argb{0};
        for (std::size_t i = begin; i < end; ++i) local &= pixels[i];
        common &= local;
    });
    return alphaOf(common) == 255;
}

/// Adds each pixel to its colour's count, and returns the colours.
Buffer<Argb> countPixels(Pixels pixels, ImageColors& image, Pacer& pacer) {
    Buffer<Argb> colors(image.counts.size());
    parallelFor(pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        // Consecutive pixels of one colour take one atomic addition, or threads would contend on a flat background.
        for (std::size_t first = begin, last = begin; first < end; first = last) {
            const std::uint32_t index = image.colorOfPixel[first];
            while (last < end && image.colorOfPixel[last] == index) ++last;
            const auto run = static_cast<std::uint32_t>(last - first);
            if (std::atomic_ref(image.counts[index]).fetch_add(run, std::memory_order_relaxed) == 0)
                colors[index] = visibleColor(pixels[first]);
        }
    });
    return colors;
}

} // namespace

ImageColors findColors(Pixels pixels, ColorSpace space, Pacer& pacer) {
    checkPixelCount(pixels.size());
    requireHostMemory(5.0 * static_cast<double>(pixels.size()), "an image of " + counted(pixels.size(), "pixel"));
    pacer.report(Phase::Preparation);
    ImageColors image;
    image.colorOfPixel = Buffer<std::uint32_t>(pixels.size());
    const int columns = isOpaque(pixels, pacer) ? 3 : 4;
    const auto byRgb = [=](std::size_t i) { return rgbKey(pixels[i]); };
    const auto byAlpha = [=, rgb = image.colorOfPixel.data()](std::size_t i) { return alphaKey(rgb[i], pixels[i]); };
    std::size_t distinct = indexKeys(rgbKeyCount, byRgb, image.colorOfPixel, pacer);
    if (columns == 4) distinct = indexKeys(distinct * 256, byAlpha, image.colorOfPixel, pacer);
    pacer.report(Phase::Preparation, 0.5);

    const std::size_t stride = paddedRows(distinct);
    image.counts = Buffer<std::uint32_t>(stride);
    std::ranges::fill(image.counts, 0);
    const Buffer<Argb> colors = countPixels(pixels, image, pacer);

    image.values = Buffer<float>(stride * columns);
    ColorTotals totals;
    std::mutex mutex;
    parallelFor(stride, 4096, pacer, [&](std::size_t begin, std::size_t end) {
        ColorTotals local;
        for (std::size_t i = begin; i < end; ++i)
            local.place(i < distinct ? colors[i] : 0, image.counts[i], space, columns, &image.values[i], stride);
        const std::scoped_lock lock(mutex);
        std::ranges::transform(totals.word, local.word, totals.word, std::plus());
    });
    image.info = imagePointsInfo(distinct, space, columns, pixels.size(), totals);
    return image;
}

Labels labelPixels(std::span<const std::uint32_t> colorOfPixel, LabelsView ofColors, int k, Pacer& pacer) {
    Labels pixels(colorOfPixel.size(), k);
    parallelFor(colorOfPixel.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView source = ofColors, target = pixels.view();
        const std::uint32_t* colors = colorOfPixel.data();
        for (std::size_t i = begin; i < end; ++i) target.set(i, source[colors[i]]);
    });
    return pixels;
}

} // namespace lloyd::cpu
