#pragma once

#include "app/distances/neighborhood.h"
#include "app/render/plot_space.h"
#include "gui/paint/marks.h"

namespace lloyd {

/// Rings a point and its neighbours in a scatter plot, joins them, and says what they are. The painter's origin is the
/// viewport's top left corner.
void paintNeighborMarks(QPainter& painter, const Subject& subject, const Neighborhood& neighborhood,
                        const PlotSpace& space, const Viewport& viewport, const Theme& theme);

} // namespace lloyd
