#pragma once

#include "app/session/viewport.h"
#include "gui/theme.h"

#include <QMargins>
#include <QStringList>

class QPainter;

// The painter's origin is the viewport's top left corner. `names` has one for each axis.

namespace lloyd {

/// The room that `paintPlaneAxes` needs around the viewport.
QMargins planeAxesMargins(const Theme& theme);

/// A frame around the viewport, with ticks and names outside it.
void paintPlaneAxes(QPainter& painter, const Viewport& viewport, const QStringList& names, const Theme& theme);

/// The three far walls of `box` with their grid, and ticks and names on three of its outer edges.
void paintBoxAxes(QPainter& painter, const Projection& projection, const Box& box, const QStringList& names,
                  const Theme& theme);

} // namespace lloyd
