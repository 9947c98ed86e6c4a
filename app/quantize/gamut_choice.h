#pragma once

#include "app/formats/images/image_format.h"
#include "app/quantize/settings.h"

namespace lloyd {

// An image of a wide gamut is quantized in its own space, and the colours of its settings are then values of that
// space. Every colour that a user types or reads is sRGB. These functions go between the two.

/// Returns the image converted to sRGB, or as it is if it is sRGB already.
LoadedImage inSrgb(const LoadedImage& source, Pacer& pacer);

/// Whether these sRGB colours have the same values in `gamut`, as black and white do.
bool haveSameValues(std::span<const Argb> colors, const Gamut& gamut);

/// Returns the image in the space in which it is quantized. That is sRGB if the settings ask for it, if the format
/// holds no profile, or if their locked colours, which are sRGB, could not otherwise be kept exactly. A note gives the
/// reason.
LoadedImage inGamutFor(const LoadedImage& source, const QuantizeSettings& settings, const ImageFormat& format,
                       Pacer& pacer);

/// Returns a note that `format` needed the conversion to sRGB.
QString noProfileNote(const ImageFormat& format);

/// Returns settings whose locked, recoloured and merged colours, which are values of `gamut`, are converted to sRGB.
QuantizeSettings namedInSrgb(QuantizeSettings settings, const Gamut& gamut);

/// Translates a recolouring and merges that name sRGB colours to those of `palette`, whose values are in `gamut`.
FinishSettings finishingIn(const Gamut& gamut, std::span<const Argb> palette, const FinishSettings& named);

} // namespace lloyd
