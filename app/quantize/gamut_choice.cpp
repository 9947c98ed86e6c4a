#include "app/quantize/gamut_choice.h"

#include "app/images/frames.h"
#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {

LoadedImage inSrgb(const LoadedImage& source, Pacer& pacer) {
    if (!source.gamut.isWide()) return source;
    if (source.animation)
        return withEachFrame(source, pacer, [&](const LoadedImage& still) { return inSrgb(still, pacer); });
    LoadedImage result = source;
    result.image = QImage(source.image.size(), source.image.format());
    if (result.image.isNull()) throw std::bad_alloc();
    const Pixels pixels = source.pixels();
    auto* const out = reinterpret_cast<Argb*>(result.image.bits());
    parallelFor(pixels.size(), 1 << 15, pacer, [&](std::size_t begin, std::size_t end) {
        std::ranges::copy(pixels.subspan(begin, end - begin), out + begin);
        source.gamut.convertToSrgb({out + begin, out + end});
    });
    result.gamut = {};
    result.losses |= Loss::Gamut;
    return result;
}

bool haveSameValues(std::span<const Argb> colors, const Gamut& gamut) {
    return std::ranges::all_of(colors, [&](Argb color) { return gamut.toSrgb(color) == color; });
}

LoadedImage inGamutFor(const LoadedImage& source, const QuantizeSettings& settings, const ImageFormat& format,
                       Pacer& pacer) {
    const bool givesColors = settings.palette.onlyLocked || !haveSameValues(settings.palette.locked, source.gamut);
    if (!source.gamut.isWide() || (!settings.srgb && format.holdsProfile && !givesColors)) return source;
    LoadedImage result = inSrgb(source, pacer);
    if (!settings.srgb)
        result.notes << (format.holdsProfile ? "The given colours are sRGB, so the image's wide gamut was converted to "
                                               "sRGB to keep them exact."
                                             : noProfileNote(format));
    return result;
}

QString noProfileNote(const ImageFormat& format) {
    return format.subject +
           " holds no colour profile, so the image's wide gamut was converted to sRGB. PNG and WebP keep it.";
}

QuantizeSettings namedInSrgb(QuantizeSettings settings, const Gamut& gamut) {
    gamut.convertToSrgb(settings.palette.locked);
    for (std::map<Argb, Argb>* pairs : {&settings.finish.recolored, &settings.finish.merged})
        for (const auto& [from, to] : std::exchange(*pairs, {})) (*pairs)[gamut.toSrgb(from)] = gamut.toSrgb(to);
    return settings;
}

FinishSettings finishingIn(const Gamut& gamut, std::span<const Argb> palette, const FinishSettings& named) {
    if (!gamut.isWide()) return named;
    const std::vector<Argb> names = gamut.toSrgb({palette.begin(), palette.end()});
    FinishSettings own = named;
    own.recolored = own.merged = {};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (named.recolored.contains(names[i]))
            own.recolored[palette[i]] = gamut.fromSrgb(named.recolored.at(names[i]));
        if (!named.merged.contains(names[i])) continue;
        if (const auto target = std::ranges::find(names, named.merged.at(names[i])); target != names.end())
            own.merged[palette[i]] = palette[target - names.begin()];
    }
    return own;
}

} // namespace lloyd
