#pragma once

#include "compute/core/pixels.h"

#include <QImage>

#include <memory>
#include <vector>

namespace lloyd {

/// A round marker, in device pixels.
struct Disc {
    static constexpr float opacity = 0.88F;

    QPointF center;
    float radius = 0;
    Argb color = 0; ///< Its alpha plays no part.
};

/// A picture that the worker has made.
struct Drawing {
    QImage image;
    /// The picture as discs, bottom first, for vector output. Null unless the picture has few enough markers.
    std::shared_ptr<const std::vector<Disc>> discs = {};
};

} // namespace lloyd
