#pragma once

#include "app/playback/playback.h"
#include "app/render/plot_space.h"
#include "gui/paint/display.h"
#include "gui/paint/marks.h"

namespace lloyd {

struct Pins;

/// All that the points view shows at one instant.
struct PointsScene {
    Moment moment; ///< Must have a subject.
    Display display;
    Viewport viewport;
    const PlotSpace& space;
    std::vector<Vec3> centers; ///< The places of the clusters' centres at the moment, if they have any.
    bool grouped = false;      ///< Whether a grouping colours the points, which leaves the centres uncoloured.
    Layer points = {};
    std::function<void(const Pins&)> underPins = {}; ///< May paint above the points, and beneath the centres.
};

/// The markers of the clusters' centres, on the screen.
struct Pins {
    // Markers get plainer as there are more of them, both to stay legible and to stay quick.
    static constexpr std::size_t few = 32, mostDetailed = 256;

    std::vector<QPointF> positions;
    std::vector<double> nearness;
    std::vector<Argb> colors;
    std::vector<int> ids;

    bool detailed() const { return !ids.empty() && ids.size() <= mostDetailed; }

    /// The radius of a pin with its number, or 0 if `count` of those would crowd a plot of this size.
    static double numberedRadius(std::size_t count, QSize room, const Theme& theme);
};

class MethodView;

/// Paints the axes, the points, the centres with their trails, and whatever the method adds. The viewport's top left
/// corner is at the painter's origin.
void paintPointsScene(QPainter& painter, const PointsScene& scene, const MethodView& method, const Theme& theme);

} // namespace lloyd
