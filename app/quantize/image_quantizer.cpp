#include "app/quantize/image_quantizer.h"

#include "app/io/color_text.h"
#include "app/quantize/export.h"
#include "app/quantize/finish.h"
#include "app/quantize/gamut_choice.h"
#include "app/quantize/size_search.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Throws if a given palette no longer fits the format once the image's clear entry is added to it.
void checkRoomForClear(const ImageFormat& format, std::span<const Argb> given, const PointsInfo& info) {
    try {
        format.checkColorCount(fixedEntries(given, info).size());
    } catch (const Error& error) {
        throw Error(std::string("The image has clear pixels, so clear is one more colour in the palette. ") +
                    error.what());
    }
}

QStringList recolorNotes(std::span<const Argb> palette, const FinishSettings& settings) {
    QStringList notes;
    for (const auto& [from, to] : settings.recolored)
        if (std::ranges::count(palette, from) == 0)
            notes << QStringLiteral("%1 is not in the palette, so nothing was recoloured to %2.")
                         .arg(hexOf(from), hexOf(to));
    for (const auto& [from, to] : settings.merged)
        if (std::ranges::count(palette, from) == 0 || std::ranges::count(palette, to) == 0)
            notes << QStringLiteral("%1 and %2 are not both in the palette, so they were not merged.")
                         .arg(hexOf(from), hexOf(to));
    return notes;
}

} // namespace

std::optional<LoadedImage> ImageQuantizer::fitted(const LoadedImage& image, Pacer& pacer) const {
    format.checkSize(image.size());
    return format.holdsTranslucency ? std::nullopt : hardened(image, pacer);
}

Quantization ImageQuantizer::paletteFor(const PlacedImage& source, const LoadedImage& original,
                                        const FinishSettings& finishing, Pacer& pacer) const {
    PaletteSettings palette = settings.palette;
    if (palette.onlyLocked) checkRoomForClear(format, palette.locked, source.colors.info());
    if (startFor && !palette.onlyLocked) palette.options.start = startFor(source.colors.info());
    Stopwatch watch(pacer);
    if (settings.targetPsnr && !palette.onlyLocked)
        palette.options.k = fewestColors(source, palette, finishing, *settings.targetPsnr, pacer, &original).k;
    const double searching = watch.lap();
    Quantization chosen = choosePalette(source, palette, pacer);
    chosen.clustering.timings.seeding += searching;
    return chosen;
}

IndexedImage ImageQuantizer::quantize(Backend& backend, const LoadedImage& original, QuantizeFacts& facts,
                                      Pacer& pacer) const {
    if (settings.maxBytes) return bestWithinSize(*this, backend, original, facts, pacer);
    const std::optional<LoadedImage> hard = fitted(original, pacer);
    if (hard) facts.notes << hardAlphaNote(format);
    const LoadedImage& image = hard ? *hard : original;
    const auto colors = backend.loadImage(image.pixels(), pacer, settings.space);
    const PlacedImage source{backend, image, *colors};
    Quantization chosen = paletteFor(source, original, settings.finish, pacer);
    for (const std::string& note : chosen.clustering.notes) facts.notes << QString::fromStdString(note);
    facts.notes += alphaNotes(source, chosen.palette, format);
    facts.notes += recolorNotes(namesInSrgb ? image.gamut.toSrgb(chosen.palette) : chosen.palette, settings.finish);
    facts.finishing = namesInSrgb ? finishingIn(image.gamut, chosen.palette, settings.finish) : settings.finish;
    facts.gamut = image.gamut;
    chosen.clustering.assignment.reset();
    facts.clustering = std::move(chosen.clustering);
    facts.colors = colors->info();
    facts.streamed = colors->streamed();

    Stopwatch watch(pacer);
    IndexedImage indexed = finish(source, chosen.palette, facts.finishing, pacer);
    facts.palette = indexed.palette;
    facts.pixelCounts = pixelCountsOf(indexed, pacer);
    facts.finishMilliseconds = watch.lap();
    return indexed;
}

} // namespace lloyd
