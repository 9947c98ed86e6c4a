#pragma once

#include "compute/core/pixels.h"

#include <QImage>

#include <memory>
#include <vector>

namespace lloyd {

/// In device pixels.
struct Disc {
    static constexpr float opacity = 0.88F;

    QPointF center;
    float radius = 0;
    Argb color = 0; ///< Its alpha plays no part.
};

/// A picture that the worker has made.
struct Drawing {
    QImage image;
    /// The same as shapes, the lowest first, for a device that keeps shapes. Null unless it is of a few discs.
    std::shared_ptr<const std::vector<Disc>> discs = {};
};

} // namespace lloyd
