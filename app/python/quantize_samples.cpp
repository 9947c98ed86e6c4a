#include "app/python/quantize_samples.h"

#include "app/formats/images/alpha_snap.h"
#include "app/formats/images/color_converter.h"
#include "app/formats/images/wide_gamut.h"
#include "app/quantize/downscale.h"
#include "app/quantize/finish.h"
#include "app/quantize/gamut_choice.h"
#include "app/quantize/matte.h"
#include "app/quantize/palette_search.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

namespace lloyd::python {
namespace {

QSize checkedSizeOf(const Samples& samples) {
    const std::size_t pixels = samples.width * samples.height;
    if (pixels == 0 || samples.values.size() != pixels * samples.layout.bytesPerPixel())
        throw Error("The image has no pixels, or not the channels of its mode.");
    const std::string size = grouped(samples.width) + " × " + grouped(samples.height) + " pixels";
    if (pixels > maxPixels)
        throw Error("The image has " + size + ", and the limit is " + grouped(maxPixels / 1'000'000) + " megapixels.");
    requireHostMemory(static_cast<double>(pixels * sizeof(Argb)), size);
    return {static_cast<int>(samples.width), static_cast<int>(samples.height)};
}

/// What `ImageBuilder` does for a file's 8-bit samples.
LoadedImage load(const Samples& samples, ImageReading reading, Pacer& pacer) {
    const SampleLayout layout = samples.layout;
    const ColorConverter converter(layout, {.profile = samples.profile}, reading);
    LoadedImage loaded{.image = {checkedSizeOf(samples), layout.alpha ? QImage::Format_ARGB32 : QImage::Format_RGB32},
                       .gamut = converter.gamut()};
    const std::span pixels(reinterpret_cast<Argb*>(loaded.image.bits()), loaded.pixels().size());
    parallelFor(pixels.size(), 1 << 15, pacer, Phase::Preparation, [&](std::size_t begin, std::size_t end) {
        converter.convert(&samples.values[begin * layout.bytesPerPixel()], pixels.subspan(begin, end - begin));
    });
    if (loaded.gamut.isWide() && !converter.keepsOwnProfile() && !exceedsSrgb(pixels, loaded.gamut, pacer))
        return load(samples, {.keepsGamut = false}, pacer);
    if (converter.ignoresProfile())
        loaded.notes.emplace_back("The image's colour profile is damaged or does not suit it, and was ignored.");

    const AlphaReading alpha = layout.alpha ? chooseAlphaReading(pixels, pacer) : AlphaReading();
    if (snapAlphas(pixels, alpha, pacer))
        loaded.notes.emplace_back("Alphas very near clear or opaque were taken as that.");
    reading.alpha = alpha;
    loaded.reading = reading;
    return loaded;
}

} // namespace

QuantizedSamples quantizeSamples(Backend& backend, const Samples& samples, const QuantizeSettings& settings,
                                 Pacer& pacer) {
    const ImageFormat array{.name = "array", .suffixes = {}, .holdsProfile = true};
    LoadedImage image = downscaled(load(samples, {}, pacer), settings.fitWithin, pacer);
    image = matted(inGamutFor(image, settings, array, pacer), settings.matte, pacer);

    const auto colors = backend.loadImage(image.pixels(), pacer, settings.space);
    const PlacedImage source{backend, image, *colors};
    PaletteSettings palette = settings.palette;
    if (settings.targetPsnr)
        palette.options.k = fewestColors(source, palette, settings.finish, *settings.targetPsnr, pacer).k;
    const Quantization chosen = choosePalette(source, palette, pacer);

    QuantizedSamples result{
        finish(source, chosen.palette, settings.finish, pacer), 0, {image.notes.begin(), image.notes.end()}};
    result.psnr = psnrOf(result.image, image, pacer);
    result.notes.insert(result.notes.end(), chosen.clustering.notes.begin(), chosen.clustering.notes.end());
    return result;
}

} // namespace lloyd::python
