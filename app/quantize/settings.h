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
    /// Spends as much work as quality needs at this k, in place of the restarts that `options` asks for.
    bool automaticEffort = true;
    std::vector<Argb> locked = {}; ///< Kept exactly, first in the palette, and counted in k.
    /// Makes `locked` the whole palette, whatever k is. Clear is added for an image that needs it.
    bool onlyLocked = false;
    /// Ends the tuning of a CIELAB palette with `nudgedPalette`. Scenes before format 3 were made without.
    bool nudges = true;

    bool operator==(const PaletteSettings&) const = default;
};

enum class Dither { None, FloydSteinberg, Ordered };

/// What turns a palette into the final pixels, in this order.
struct FinishSettings {
    Dither dither = Dither::None;
    double ditherStrength = 1; ///< From 0 to 1.
    int despeckle = 0;         ///< Patches of up to this many pixels take the colour around them.
    /// Colours to show in place of palette entries. The pixels that belong to each entry stay the same.
    std::map<Argb, Argb> recolored = {};

    bool operator==(const FinishSettings&) const = default;
};

/// All that decides a quantized image.
struct QuantizeSettings {
    QSize fitWithin = {}; ///< See `downscaled`.
    ColorSpace space = ColorSpace::Srgb;
    PaletteSettings palette = {};
    FinishSettings finish = {};
    std::optional<double> targetPsnr = {}; ///< In dB. Asks for the fewest colours, up to k, that reach it.

    bool operator==(const QuantizeSettings&) const = default;
};

} // namespace lloyd
