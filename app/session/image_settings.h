#pragma once

#include "app/quantize/settings.h"

namespace lloyd {

/// What makes an image into points. A change needs the image loaded again, but not read again.
struct ImageForm {
    ColorSpace space = ColorSpace::Srgb;
    QSize fitWithin = {}; ///< See `downscaled`.

    bool operator==(const ImageForm&) const = default;
};

/// What decides a run on an image, beside the settings of any run.
struct ImageSettings {
    ImageForm form = {};
    bool automaticEffort = true;   ///< See `PaletteSettings`. Asking for several starts turns it off too.
    std::vector<Argb> locked = {}; ///< With k no greater than their number, they are the whole palette.

    PaletteSettings paletteFor(const Options& options) const {
        return {options, automaticEffort && options.restarts == 1, locked, options.k <= std::ssize(locked)};
    }

    bool operator==(const ImageSettings&) const = default;
};

} // namespace lloyd
