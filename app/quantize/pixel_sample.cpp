#include "app/quantize/pixel_sample.h"

#include "compute/core/random.h"
#include "compute/image/color_point.h"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

namespace lloyd {
namespace {

/// Adds the first pixel of each kind of alpha, and of each colour until `colors` have been seen.
void addRarePixels(Pixels pixels, std::size_t colors, std::vector<Argb>& sample, Pacer& pacer) {
    constexpr std::size_t sliceLength = 1 << 18;
    std::unordered_set<Argb> seen;
    std::array<bool, 3> kindSeen{};
    for (std::size_t first = 0; first < pixels.size(); first += sliceLength) {
        pacer.poll();
        const Pixels slice = pixels.subspan(first, std::min(sliceLength, pixels.size() - first));
        Argb common = ~Argb{0};
        for (const Argb pixel : slice) common &= pixel;
        if (seen.size() >= colors && alphaOf(common) == 255 && kindSeen[static_cast<int>(AlphaKind::Opaque)]) continue;

        for (Argb previous = ~slice.front(); const Argb pixel : slice) {
            if (std::exchange(previous, pixel) == pixel) continue;
            const bool newColor = seen.size() < colors && seen.insert(visibleColor(pixel)).second;
            const bool newKind = !std::exchange(kindSeen[static_cast<int>(kindOf(pixel))], true);
            if (newColor || newKind) sample.push_back(pixel);
        }
    }
}

} // namespace

std::vector<Argb> samplePixels(Pixels pixels, std::size_t count, std::size_t colors, Pacer& pacer) {
    if (pixels.size() <= count) return {pixels.begin(), pixels.end()};
    // The sample is stratified and random, because a fixed step could keep hitting the same stripe of a pattern.
    const Random random(0);
    std::vector<Argb> sample(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t begin = i * pixels.size() / count, end = (i + 1) * pixels.size() / count;
        sample[i] = pixels[begin + static_cast<std::size_t>(random.uniform(i) * static_cast<double>(end - begin))];
    }
    addRarePixels(pixels, colors, sample, pacer);
    return sample;
}

std::vector<Argb> samplePatches(const LoadedImage& image, std::size_t count, std::size_t colors, Pacer& pacer) {
    const auto width = static_cast<std::size_t>(image.image.width());
    const auto height = static_cast<std::size_t>(image.image.height());
    const std::size_t across = divideUp(width, patchWidth), down = divideUp(height, patchHeight), all = across * down;
    const std::size_t taken = std::min(all, divideUp(count, patchWidth * patchHeight));
    // Patches are numbered down the columns, so that each follows one from just above it. Those at the image's edge are
    // moved inwards, and a row or column is repeated only in an image that is smaller than a patch.
    const Random random(0);
    const Pixels pixels = image.pixels();
    std::vector<Argb> sample;
    for (std::size_t i = 0; i < taken; ++i) {
        const std::size_t begin = i * all / taken, end = (i + 1) * all / taken;
        const auto patch = begin + static_cast<std::size_t>(random.uniform(i) * static_cast<double>(end - begin));
        const std::size_t left = std::min(patch / down * patchWidth, width - std::min(width, patchWidth));
        const std::size_t top = std::min(patch % down * patchHeight, height - std::min(height, patchHeight));
        for (std::size_t y = top; y < top + patchHeight; ++y)
            for (std::size_t x = left; x < left + patchWidth; ++x)
                sample.push_back(pixels[y % height * width + x % width]);
    }
    if (colors == 0 || taken == all) return sample;
    addRarePixels(pixels, colors, sample, pacer);
    // The start of the sample is repeated to fill the last patch.
    for (std::size_t i = 0; sample.size() % (patchWidth * patchHeight) != 0; ++i) sample.push_back(sample[i]);
    return sample;
}

} // namespace lloyd
