#pragma once

#include "app/distances/neighborhood.h"
#include "app/session/plot_axes.h"
#include "gui/paint/marks.h"

namespace lloyd {

/// Rings a point and its neighbours in a scatter plot, joins them, and says what they are. The painter's origin is the
/// viewport's top left corner.
void paintNeighborMarks(QPainter& painter, const Data& data, const Neighborhood& neighborhood, const PlotAxes& axes,
                        const Viewport& viewport, const Theme& theme);

} // namespace lloyd
