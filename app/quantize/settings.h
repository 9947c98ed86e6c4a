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

    bool operator==(const PaletteSettings&) const = default;
};

enum class Dither { None, FloydSteinberg, Ordered };

/// The steps that turn a palette into the final pixels, in the order in which they are applied.
struct FinishSettings {
    Dither dither = Dither::None;
    double ditherStrength = 1; ///< From 0 to 1.
    int despeckle = 0;         ///< Patches of up to this many pixels take the colour around them.
    /// Colours to show in place of palette entries. The pixels that belong to each entry stay the same.
    std::map<Argb, Argb> recolored = {};

    bool operator==(const FinishSettings&) const = default;
};

/// The settings that fully determine a quantized image.
struct QuantizeSettings {
    QSize fitWithin = {}; ///< See `downscaled`.
    ColorSpace space = ColorSpace::Srgb;
    PaletteSettings palette = {};
    FinishSettings finish = {};
    std::optional<double> targetPsnr = {}; ///< In dB. Asks for the fewest colours, up to k, that reach it.

    bool operator==(const QuantizeSettings&) const = default;
};

} // namespace lloyd
