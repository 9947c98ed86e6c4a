#pragma once

#include "app/images/image_losses.h"
#include "app/images/image_reading.h"
#include "app/images/resolution.h"
#include "compute/core/pixels.h"

#include <QImage>
#include <QStringList>

namespace lloyd {

/// An image as the engine wants it: upright, sRGB, and in `Format_ARGB32` (or `Format_RGB32`) with no gap between rows.
/// Pixels of alpha 0 are all 0.
struct LoadedImage {
    QImage image;
    QStringList notes = {}; ///< Sentences that the user should see.
    Losses losses = {};     ///< What the pixels lack of the file.
    std::optional<Resolution> resolution = {};
    ImageReading reading = {}; ///< How it was read, with no decision left open.

    Pixels pixels() const {
        return {reinterpret_cast<const Argb*>(image.constBits()),
                static_cast<std::size_t>(image.width()) * static_cast<std::size_t>(image.height())};
    }
};

} // namespace lloyd
