#pragma once

#include "app/quantize/settings.h"
#include "compute/data/points_info.h"

namespace lloyd {

/// What makes an image into points. A change needs the image loaded again, but not read again.
struct ImageForm {
    ColorSpace space = ColorSpace::Srgb;
    QSize fitWithin = {};           ///< See `downscaled`.
    std::optional<Argb> matte = {}; ///< See `QuantizeSettings`.
    bool srgb = false;              ///< Whether an image of a wide gamut is converted to sRGB.

    bool operator==(const ImageForm&) const = default;
};

/// What decides a run on an image, beside the settings of any run.
struct ImageSettings {
    ImageForm form = {};
    bool automaticEffort = true;   ///< See `PaletteSettings`. Asking for several starts also turns it off.
    std::vector<Argb> locked = {}; ///< With k no greater than their number, they are the whole palette.
    bool nudges = true;            ///< See `PaletteSettings`, for this member and those below.
    bool keepsAccents = true;
    bool ownColors = false;
    double ditherFit = 0;

    PaletteSettings paletteFor(const Options& options) const {
        return {.options = options,
                .automaticEffort = automaticEffort && options.restarts == 1,
                .locked = locked,
                .onlyLocked = options.k <= std::ssize(locked),
                .nudges = nudges,
                .keepsAccents = keepsAccents,
                .ownColors = ownColors,
                .ditherFit = ditherFit};
    }

    /// Returns the palette settings for one image. For an opaque image, translucent locked colours are left out: no
    /// pixel could take them, and a frame of three columns could not hold them.
    PaletteSettings paletteFor(Options options, const PointsInfo& colors) const {
        ImageSettings usable = *this;
        const auto dropped =
            std::erase_if(usable.locked, [&](Argb color) { return colors.columns == 3 && color < 0xff000000; });
        if (options.start.empty()) options.k = std::max(1, options.k - static_cast<int>(dropped));
        return usable.paletteFor(options);
    }

    bool operator==(const ImageSettings&) const = default;
};

} // namespace lloyd
