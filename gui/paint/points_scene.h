#pragma once

#include "app/playback/playback.h"
#include "app/render/plot_space.h"
#include "gui/paint/display.h"
#include "gui/paint/marks.h"

namespace lloyd {

/// All that the points view shows at one instant.
struct PointsScene {
    Moment moment; ///< Must have data.
    Display display;
    Viewport viewport;
    const PlotSpace& axes;
    std::vector<Vec3> centroids; ///< Their places at the moment.
    bool grouped = false;        ///< The points have the colours of a column's groups, so the clusters have none.
    Layer points = {};
};

/// The colours of points while k-means++ picks: from no chance of being next up to the greatest.
std::vector<Argb> chanceRamp(const Theme& theme);

/// Paints axes, cells, points, trails and centroids, with the viewport's top left corner at the painter's origin.
void paintPointsScene(QPainter& painter, const PointsScene& scene, const Theme& theme);

} // namespace lloyd
