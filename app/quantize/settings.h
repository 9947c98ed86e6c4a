#pragma once

#include "compute/core/pixels.h"

#include <lloyd/kmeans.h>

#include <QSize>

#include <map>
#include <optional>

namespace lloyd {

/// What decides a palette.
struct PaletteSettings {
    Options options = {.k = 16};
    /// Whether to choose the number of restarts from k, in place of `options.restarts`.
    bool automaticEffort = true;
    std::vector<Argb> locked = {}; ///< Kept exactly, first in the palette, and counted in k.
    /// Makes `locked` the whole palette, whatever k is. Clear is added for an image that needs it.
    bool onlyLocked = false;
    /// Whether the tuning of a CIELAB palette ends with `nudgedPalette`. It is false for scenes before format 3.
    bool nudges = true;
    /// Whether small vivid patches get entries of their own: see `accents.h`. It is false for scenes before format 4.
    bool keepsAccents = true;
    bool ownColors = false; ///< Whether every entry that is not locked is a colour that the image has.
    double ditherFit = 0;   ///< The strength of `Dither::Auto` that the palette is fitted for; 0 for no fit.

    bool operator==(const PaletteSettings&) const = default;
};

enum class Dither { None, FloydSteinberg, Ordered, Auto };

/// The steps that turn a palette into the final pixels, in the order in which they are applied.
struct FinishSettings {
    Dither dither = Dither::None;
    double ditherStrength = 1; ///< From 0 to 1.
    int despeckle = 0;         ///< Patches of up to this many pixels take the colour around them.
    /// Colours to show in place of palette entries. The pixels that belong to each entry stay the same.
    std::map<Argb, Argb> recolored = {};
    /// Entries that leave the palette, each with the entry that takes its pixels. Both are named as before recolouring.
    std::map<Argb, Argb> merged = {};

    bool operator==(const FinishSettings&) const = default;
};

/// Returns the `PaletteSettings::ditherFit` that goes with these settings.
inline double ditherFitFor(const FinishSettings& finishing) {
    return finishing.dither == Dither::Auto ? finishing.ditherStrength : 0;
}

/// The settings that fully determine a quantized image.
struct QuantizeSettings {
    QSize fitWithin = {}; ///< See `downscaled`.
    ColorSpace space = ColorSpace::Srgb;
    PaletteSettings palette = {};
    FinishSettings finish = {};
    std::optional<double> targetPsnr = {}; ///< In dB. Asks for the fewest colours, up to k, that reach it.
    std::optional<qint64> maxBytes = {};   ///< Asks for the best result, of up to k colours, whose file is no larger.
    std::optional<Argb> matte = {};        ///< The opaque colour that translucent pixels are blended onto.
    bool srgb = false;                     ///< Whether an image of a wide gamut is converted to sRGB.

    bool operator==(const QuantizeSettings&) const = default;
};

} // namespace lloyd
