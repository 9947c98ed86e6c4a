#pragma once

#include "app/playback/playback.h"
#include "app/render/plot_space.h"

#include <QPolygonF>

namespace lloyd {

/// A covariance along the axes of a plot.
using PlotCovariance = std::array<Vec3, 3>;

/// The covariance of each component of the moment's mixture, part of the way through any glide.
std::vector<PlotCovariance> plotCovariances(const Moment& moment, const PlotSpace& space);

/// The covariance within the plane through the mean that is at right angles to `axis`.
PlotCovariance sectionOf(const PlotCovariance& covariance, std::size_t axis);

/// The outline on the screen of the points within two standard deviations, in pixels from the mean. It is empty if it
/// is too large to draw.
QPolygonF ellipseOf(const PlotCovariance& covariance, const ScreenProjection& projection);

} // namespace lloyd
