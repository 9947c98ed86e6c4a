#pragma once

#include "app/render/camera.h"

namespace lloyd {

/// What a picture covers.
struct Viewport {
    QSize size; ///< In logical pixels.
    double pixelRatio = 1;
    ScreenProjection projection;

    QSize deviceSize() const { return size * pixelRatio; }
    bool operator==(const Viewport&) const = default;
};

} // namespace lloyd
