#pragma once

#include "app/render/drawing.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"

#include <QImage>

namespace lloyd {

/// Up to this many markers, a `Drawing` has its discs too.
constexpr std::size_t mostMarkersAsShapes = 5000;

struct Marker {
    QPointF center; ///< In device pixels.
    float nearness = 0;
    Argb color = 0; ///< Its alpha plays no part.
    bool ringed = false;
};

/// Returns the radius in logical pixels, which shrinks as the number of markers grows.
double markerRadius(std::size_t count);

/// Antialiased discs, later ones and those with a `ring` on top, on a clear premultiplied image. QPainter would build
/// and fill a path for each, which is too slow for a hundred thousand of them during a drag.
Drawing paintMarkers(std::span<const Marker> markers, double radius, Argb ring, QSize size, Pacer& pacer);

} // namespace lloyd
