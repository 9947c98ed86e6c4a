#pragma once

#include "app/images/gamut.h"
#include "app/images/image_losses.h"
#include "app/images/image_reading.h"
#include "app/images/resolution.h"
#include "compute/core/pixels.h"

#include <QImage>
#include <QStringList>

#include <memory>

namespace lloyd {

struct Animation;

/// An image in the form that the engine needs: upright, and in `Format_ARGB32` (or `Format_RGB32`) with no gap
/// between rows. Pixels of alpha 0 are all 0.
struct LoadedImage {
    QImage image;
    QStringList notes = {}; ///< Sentences that the user should see.
    Losses losses = {};     ///< The information that was lost in reading.
    std::optional<Resolution> resolution = {};
    ImageReading reading = {}; ///< The decisions that were made in reading, all filled in.
    Gamut gamut = {};
    /// The frames, if there are several. `image` is then a sample of their rows, from which the palette is chosen.
    std::shared_ptr<const Animation> animation = {};

    /// Returns the size of the image, or of one frame.
    QSize size() const;

    Pixels pixels() const {
        return {reinterpret_cast<const Argb*>(image.constBits()),
                static_cast<std::size_t>(image.width()) * static_cast<std::size_t>(image.height())};
    }
};

} // namespace lloyd
