#pragma once

#include "app/render/plot_space.h"
#include "app/report/markup.h"

namespace lloyd {

/// The rows of the groups that are described, in their clusters' colours, with axes and the clusters' names. Three axes
/// are shown as two flat views. `space` takes the subject's points as they are: see `PlotSpace::after`.
///
/// The points are a picture with one dot for each occupied cell of a grid, so the page holds no row's coordinates, and
/// its size does not grow with the rows.
Markup plotOf(const Subject& subject, const PlotSpace& space, const Findings& findings, Pacer& pacer);

} // namespace lloyd
