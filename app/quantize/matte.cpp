#include "app/quantize/matte.h"

#include "app/images/frames.h"
#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <atomic>

namespace lloyd {
namespace {

Argb blended(Argb color, Argb matte) {
    const unsigned alpha = alphaOf(color);
    Argb result = 255;
    for (int channel = 0; channel < 3; ++channel)
        result =
            result << 8 | (channelOf(color, channel) * alpha + channelOf(matte, channel) * (255 - alpha) + 127) / 255;
    return result;
}

} // namespace

LoadedImage matted(const LoadedImage& source, std::optional<Argb> matte, Pacer& pacer) {
    if (!matte || !source.image.hasAlphaChannel()) return source;
    if (source.animation)
        return withEachFrame(source, pacer, [&](const LoadedImage& still) { return matted(still, matte, pacer); });
    matte = source.gamut.fromSrgb(*matte);
    LoadedImage result = source;
    result.image = QImage(source.image.size(), QImage::Format_ARGB32);
    if (result.image.isNull()) throw std::bad_alloc();
    const Pixels pixels = source.pixels();
    auto* out = reinterpret_cast<Argb*>(result.image.bits());
    std::atomic<bool> changed = false;
    parallelFor(pixels.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            out[i] = kindOf(pixels[i]) == AlphaKind::Translucent ? blended(pixels[i], *matte) : pixels[i];
        if (!std::equal(out + begin, out + end, &pixels[begin])) changed = true;
    });
    if (!changed) return source;
    result.losses |= Loss::Alpha;
    return result;
}

} // namespace lloyd
