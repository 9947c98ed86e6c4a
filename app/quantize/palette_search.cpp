#include "app/quantize/palette_search.h"

#include "app/quantize/accents.h"
#include "app/quantize/cut_out.h"
#include "app/quantize/dither_fit.h"
#include "app/quantize/finish.h"
#include "app/quantize/own_colors.h"
#include "app/quantize/perceptual_tuning.h"
#include "app/quantize/pixel_sample.h"

#include <algorithm>
#include <utility>

namespace lloyd {
namespace {

/// An image with more distinct colours than this is searched on a sample of this many pixels.
constexpr std::size_t searchSize = 1 << 17;

/// Sets the restarts from k. With fewer colours a single start depends more on luck, and also costs less.
Options withEffort(Options options) {
    options.restarts = std::clamp(256 / options.k, 1, 16);
    return options;
}

/// Returns a tolerance that stops a run once centroids move about a twentieth of a level, which rounding would hide.
double invisibleShift(int k, const PointsInfo& info) {
    constexpr double levels = 0.05;
    return k * levels * levels / info.meanVariance;
}

bool searches(const PointsInfo& colors, const PaletteSettings& settings) {
    return settings.automaticEffort && !settings.onlyLocked && settings.options.start.empty() &&
           std::cmp_greater(colors.rows, settings.options.k);
}

PaletteTuning plainTuningFor(const PlacedImage& source, const PaletteSettings& settings, Pacer& pacer) {
    const PointsInfo& info = source.colors.info();
    const bool cutOut = searches(info, settings) && isCutOut(source.image, info, settings.options.k);
    if (!cutOut && !tunesPalette(info, settings)) return {};
    return [&source, &settings, &pacer, cutOut](std::span<const float> centroids, int locked) {
        return (cutOut ? tunedForCutOut : tunedForCiede2000)(source, settings, centroids, locked, pacer);
    };
}

PaletteTuning tuningFor(const PlacedImage& source, const PaletteSettings& settings, Pacer& pacer) {
    PaletteTuning plain = plainTuningFor(source, settings, pacer);
    if (!fitsForDithering(source.colors.info(), settings)) return plain;
    return [&source, &settings, &pacer, plain](std::span<const float> centroids, int locked) {
        if (!plain) return fittedForDithering(source, settings, centroids, locked, pacer);
        return fittedForDithering(source, settings, plain(centroids, locked), locked, pacer);
    };
}

/// Runs k-means on all the image's colours and takes the steps that follow it. For `trialColors`, see `AccentKeeper`.
Quantization finalRun(const PlacedImage& source, const Points& trialColors, const PaletteSettings& settings,
                      const Options& options, Pacer& pacer, const FrameSink& frames) {
    const PaletteTuning tuning = tuningFor(source, settings, pacer);
    // Centroids that the user has placed stay where k-means takes them, but refinement moves them anywhere already.
    const bool keepsAccents =
        settings.keepsAccents && settings.automaticEffort && (settings.options.start.empty() || options.refine);
    AccentKeeper accents(source, trialColors, pacer);
    const PaletteTuning accented = [&](std::span<const float> centroids, int locked) {
        return accents.tuned(centroids, locked, tuning);
    };
    const auto revise = [&](std::span<Argb> palette, int locked) {
        accents.revise(palette);
        if (settings.ownColors) snapToOwnColors(source.colors, palette, locked, pacer);
    };
    return quantize(source.colors, options, pacer, frames, settings.locked, keepsAccents ? accented : tuning, revise);
}

Quantization searchOnSample(const PlacedImage& source, const PaletteSettings& settings, Pacer& pacer,
                            const FrameSink& frames) {
    const PointsInfo& info = source.colors.info();
    Options options = settings.options;
    if (options.tolerance == 0) options.tolerance = invisibleShift(options.k, info);

    Stopwatch watch(pacer);
    const std::vector<Argb> sample = samplePixels(source.image.pixels(), searchSize, options.k, pacer);
    const auto sampleColors = source.backend.loadImage(sample, pacer, info.space);
    const Quantization rough = quantize(*sampleColors, withEffort(options), pacer, {}, settings.locked);
    const std::size_t fixed = options.k > 1 ? fixedEntries(settings.locked, info).size() : 0;
    options.start = info.toUser(std::span(rough.clustering.centroids->centers).subspan(fixed * info.columns));
    const double searching = watch.lap();

    Quantization result = finalRun(source, *sampleColors, settings, options, pacer, frames);
    result.clustering.timings.seeding += searching;
    return result;
}

} // namespace

Quantization choosePalette(const PlacedImage& source, const PaletteSettings& settings, Pacer& pacer,
                           const FrameSink& frames) {
    const Points& colors = source.colors;
    if (settings.onlyLocked) {
        const auto k = static_cast<int>(fixedEntries(settings.locked, colors.info()).size());
        return quantize(colors, {.k = k}, pacer, frames, settings.locked);
    }
    const Options& options = settings.options;
    checkOptions(options);
    if (!searches(colors.info(), settings)) return finalRun(source, colors, settings, options, pacer, frames);
    if (colors.info().rows > searchSize) return searchOnSample(source, settings, pacer, frames);
    return finalRun(source, colors, settings, withEffort(options), pacer, frames);
}

bool tunesPalette(const PointsInfo& colors, const PaletteSettings& settings) {
    return searches(colors, settings) && !fitsForDithering(colors, settings) &&
           suitsPerceptualTuning(colors, settings.options.k);
}

FewestColors fewestColors(const PlacedImage& source, PaletteSettings palette, const FinishSettings& finishing,
                          double targetPsnr, Pacer& pacer, const LoadedImage* original) {
    const auto attempt = [&](int k) {
        palette.options.k = k;
        const IndexedImage result = finish(source, choosePalette(source, palette, pacer).palette, finishing, pacer);
        return FewestColors{k, psnrOf(result, original ? *original : source.image, pacer)};
    };
    const int most = palette.options.k;
    // The least k is the number of fixed entries, with at least one entry that is not clear.
    const std::vector<Argb> fixed = fixedEntries(palette.locked, source.colors.info());
    const int least = static_cast<int>(fixed.size()) + (palette.locked.empty() ? 1 : 0);

    // Doubling first keeps the costly large palettes untried where a small one will do.
    int tooFew = least - 1;
    FewestColors enough = attempt(std::min(least, most));
    FewestColors best = enough; // More colours can score worse, as when they make more specks.
    while (enough.psnr < targetPsnr) {
        if (enough.psnr > best.psnr) best = enough;
        if (enough.k == most) return best;
        tooFew = enough.k;
        enough = attempt(std::min(2 * enough.k, most));
    }
    while (enough.k - tooFew > 1) {
        const FewestColors middle = attempt((tooFew + enough.k) / 2);
        if (middle.psnr >= targetPsnr)
            enough = middle;
        else
            tooFew = middle.k;
    }
    return enough;
}

} // namespace lloyd
