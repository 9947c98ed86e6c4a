#pragma once

#include "app/render/plot_space.h"

namespace lloyd {

/// The columns that a table is first plotted on: longitude and latitude for places, and all columns if there are at
/// most three. Otherwise it is empty, which stands for the first two principal components.
std::vector<int> defaultColumns(const Subject& subject);

/// Those axes, or the map if that is what was clustered. It may take a pass over the rows.
PlotSpace defaultAxes(const Subject& subject, Pacer& pacer);

} // namespace lloyd
