#pragma once

#include "gui/paint/marks.h"

namespace lloyd {

/// All that the image view shows at one instant.
struct ImageScene {
    Viewport viewport;
    QSize imageSize;
    double divider = 0; ///< From the viewport's left edge. The original is to its left.
    Layer original = {}, quantized = {};
    QString quantizedCaption = {};
    bool showsZoom = true;
};

void paintImageScene(QPainter& painter, const ImageScene& scene, const Theme& theme);

} // namespace lloyd
