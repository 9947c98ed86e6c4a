#include "compute/cuda/image_upload.h"

#include "compute/cpu/image_colors.h"
#include "compute/cuda/kernels/image_kernels.h"

#include <algorithm>

namespace lloyd::cuda {
namespace {

/// The `KeyMap` of an image's pixels, with the device memory that holds it.
struct KeyIndex {
    DeviceBuffer<std::uint32_t> memory;
    KeyMap map;
    std::size_t distinct;
    bool anyAlpha;
};

KeyIndex indexKeys(Context& context, PixelKeys keys, std::size_t keyCount, Pacer& pacer) {
    // The map has one extra word, so that the last entry of `before` is the total. The alpha flag follows that entry.
    const std::size_t words = keyCount / keysPerWord + 1;
    auto memory = context.zeros<std::uint32_t>(2 * words + 1);
    const KeyMap map{memory.data(), memory.data() + words};
    forPixels(context, keys.count, pacer,
              [&](RowRange range) { markKeys(context.queue(), keys, range, map.bits, map.before + words); });

    std::size_t scratchBytes = 0;
    countKeys(context.queue(), map, words, nullptr, scratchBytes);
    const auto scratch = context.allocate<std::byte>(scratchBytes);
    countKeys(context.queue(), map, words, scratch.data(), scratchBytes);
    const std::vector<std::uint32_t> found = context.toHost(map.before + words - 1, 2);
    return {std::move(memory), map, found[0], found[1] != 0};
}

/// Estimates the device memory for an image: each pixel and its colour index; each colour's point, count, labels and
/// seeding distance; and the key map, which can be larger with transparency.
std::size_t bytesToFindColors(std::size_t pixels) {
    return 8 * pixels + 32 * std::min(pixels, rgbKeyCount) + rgbKeyCount / 4;
}

PointStore findOnHost(Context& context, Pixels pixels, ColorSpace space, Pacer& pacer) {
    Stopwatch watch(pacer);
    const auto colors = std::make_shared<const cpu::ImageColors>(cpu::findColors(pixels, space, pacer));
    const double preparation = watch.lap();
    PointStore points = storePoints(context, colors->info, {colors, colors->view(), colors->colorOfPixel}, pacer);
    points.timings.preparation = preparation;
    return points;
}

PointStore findOnDevice(Context& context, Pixels pixels, ColorSpace space, Pacer& pacer) {
    Stopwatch watch(pacer);
    PointStore points{&context};
    const auto uploaded = context.allocate<Argb>(pixels.size());
    context.upload(pixels.data(), uploaded.data(), pixels.size_bytes(), pacer);
    points.timings.upload = watch.lap();
    pacer.report(Phase::Preparation);

    const auto range = context.profile("distinct colours");
    const Queue queue = context.queue();
    points.colorOfPixel = context.allocate<std::uint32_t>(pixels.size());
    std::uint32_t* indices = points.colorOfPixel.data();
    PixelKeys keys{uploaded.data(), pixels.size(), nullptr};
    KeyIndex index = indexKeys(context, keys, rgbKeyCount, pacer);
    const int columns = index.anyAlpha ? 4 : 3;
    if (index.anyAlpha) {
        forPixels(context, keys.count, pacer,
                  [&](RowRange some) { indexPixels(queue, keys, some, index.map, indices, nullptr, nullptr); });
        keys.rgbIndices = indices;
        index = indexKeys(context, keys, index.distinct * 256, pacer);
    }

    const std::size_t stride = paddedRows(index.distinct);
    const auto colors = context.allocate<Argb>(stride);
    const auto totalWords = context.zeros<std::int64_t>(ColorTotals::words);
    points.weights = context.zeros<std::uint32_t>(stride);
    points.values = context.allocate<float>(stride * columns);
    forPixels(context, keys.count, pacer, [&](RowRange some) {
        indexPixels(queue, keys, some, index.map, indices, points.weights.data(), colors.data());
    });
    forPixels(context, stride, pacer, [&](RowRange some) {
        placeColors(queue, colors.data(), points.weights.data(), some, stride, space, columns, points.values.data(),
                    totalWords.data());
    });

    ColorTotals totals;
    std::ranges::copy(context.toHost(totalWords), totals.word);
    points.info = imagePointsInfo(index.distinct, space, columns, pixels.size(), totals);
    points.formats = context.toDevice(points.info.formats);
    points.timings.preparation = watch.lap();
    return points;
}

} // namespace

PointStore storeImage(Context& context, Pixels pixels, ColorSpace space, Pacer& pacer) {
    checkPixelCount(pixels.size());
    if (!context.memory().canSpare(bytesToFindColors(pixels.size()))) return findOnHost(context, pixels, space, pacer);
    try {
        return findOnDevice(context, pixels, space, pacer);
    } catch (const OutOfDeviceMemory&) {
        return findOnHost(context, pixels, space, pacer);
    }
}

void forPixels(const Context& context, std::size_t count, Pacer& pacer, const std::function<void(RowRange)>& launch) {
    constexpr double pixelCost = 1000;
    context.forRanges(count, roundUp(context.itemsPerLaunch(pixelCost), RowRange::alignment), pacer, launch);
}

} // namespace lloyd::cuda
