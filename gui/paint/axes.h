#pragma once

#include "app/render/plot_space.h"
#include "gui/paint/theme.h"

#include <QMargins>

class QPainter;

// The painter's origin is the viewport's top left corner.

namespace lloyd {

/// The room that `paintPlaneAxes` needs around the viewport.
QMargins planeAxesMargins(const PlotSpace& space, const Theme& theme);

/// A frame around the viewport, with ticks and names outside it.
void paintPlaneAxes(QPainter& painter, const Viewport& viewport, const PlotSpace& space, const Theme& theme);

/// The three far walls of the axes' box with their grid, and ticks and names on three of its outer edges.
void paintBoxAxes(QPainter& painter, const ScreenProjection& projection, const PlotSpace& space, const Theme& theme);

} // namespace lloyd
