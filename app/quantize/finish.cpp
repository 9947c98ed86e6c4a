#include "app/quantize/finish.h"

#include "app/images/frames.h"
#include "app/quantize/cut_out.h"
#include "app/quantize/despeckle.h"
#include "app/quantize/dither.h"
#include "app/quantize/frame_measures.h"
#include "app/quantize/merging.h"
#include "app/quantize/steady_frames.h"
#include "compute/core/parallel.h"
#include "compute/image/color_point.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace lloyd {
namespace {

constexpr std::size_t pixelGrain = 1 << 16;

bool isTranslucent(Argb color) {
    return kindOf(color) == AlphaKind::Translucent;
}

IndexedImage mapPixels(const PlacedImage& source, std::span<const Argb> palette, const FinishSettings& settings,
                       Pacer& pacer) {
    const LoadedImage& image = source.image;
    const Points& colors = source.colors;
    const auto assignment = makeAssignment(colors, static_cast<int>(palette.size()));
    assignment->relabel(pointsOf(palette, colors.info()), pacer);
    IndexedImage result{image.image.size(),
                        assignment->pixelLabels(pacer),
                        {palette.begin(), palette.end()},
                        image.resolution,
                        image.gamut};
    dither(result, image.pixels(), colors.info().space, settings.dither, settings.ditherStrength, source.backend,
           pacer);
    despeckle(result, settings.despeckle, colors.info().space, pacer);
    result.palette = recolored(palette, settings);
    applyMerges(result, mergeTargets(palette, settings), pacer);
    return result;
}

} // namespace

IndexedImage finish(const PlacedImage& source, std::span<const Argb> palette, const FinishSettings& settings,
                    Pacer& pacer) {
    if (source.image.animation) return finishFrames(source, palette, settings, pacer);
    const PointsInfo& info = source.colors.info();
    std::optional<LoadedImage> fitted;
    // A translucent pixel's point is premultiplied by alpha, so it would pick too dark an opaque entry.
    if (info.columns == 4 && std::ranges::none_of(palette, isTranslucent))
        fitted = hardened(source.image, pacer);
    else if (isCutOut(source.image, info, palette.size()))
        fitted = withEdgesFitted(source, palette, pacer);
    if (!fitted) return mapPixels(source, palette, settings, pacer);
    const auto colors = source.backend.loadImage(fitted->pixels(), pacer, info.space);
    return mapPixels({source.backend, *fitted, *colors}, palette, settings, pacer);
}

std::vector<Argb> recolored(std::span<const Argb> palette, const FinishSettings& settings) {
    std::vector<Argb> result(palette.begin(), palette.end());
    for (Argb& color : result)
        if (const auto found = settings.recolored.find(color); found != settings.recolored.end())
            color = visibleColor(found->second);
    for (std::size_t entry = 0; const int target : mergeTargets(palette, settings)) result[entry++] = result[target];
    return result;
}

double psnrOf(const IndexedImage& result, const LoadedImage& original, Pacer& pacer) {
    return psnrOf(result, result.palette, original, pacer);
}

double psnrOf(const IndexedImage& result, std::span<const Argb> palette, const LoadedImage& original, Pacer& pacer) {
    if (result.animation && original.animation)
        return psnrOfFrames(*original.animation, *result.animation, palette, pacer);
    return psnr(frameOf(original, 0).pixels(), result.labels, palette, pacer);
}

std::vector<double> pixelCountsOf(const IndexedImage& image, Pacer& pacer) {
    if (image.animation) return pixelCountsOfFrames(*image.animation, image.palette.size(), pacer);
    std::vector<double> counts(image.palette.size());
    std::mutex mutex;
    parallelFor(image.labels.size(), 4 * pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView labels = image.labels.view();
        std::vector<std::uint32_t> local(counts.size());
        for (std::size_t i = begin; i < end; ++i) ++local[labels[i]];
        const std::scoped_lock lock(mutex);
        std::ranges::transform(counts, local, counts.begin(), std::plus());
    });
    return counts;
}

std::optional<LoadedImage> hardened(const LoadedImage& source, Pacer& pacer) {
    const Pixels pixels = source.pixels();
    std::atomic<bool> needed = false;
    parallelFor(pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        if (!needed && std::ranges::any_of(pixels.subspan(begin, end - begin), isTranslucent)) needed = true;
    });
    if (!needed) return std::nullopt;
    if (source.animation)
        return withEachFrame(source, pacer,
                             [&](const LoadedImage& still) { return hardened(still, pacer).value_or(still); });

    QImage image(source.image.size(), QImage::Format_ARGB32);
    if (image.isNull()) throw std::bad_alloc();
    auto* out = reinterpret_cast<Argb*>(image.bits());
    parallelFor(pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        std::ranges::transform(pixels.subspan(begin, end - begin), out + begin, hardenedColor);
    });
    LoadedImage result = source;
    result.image = image;
    return result;
}

} // namespace lloyd
