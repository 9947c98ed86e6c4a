#pragma once

#include "app/trace/knots.h"
#include "app/trace/outline.h"

namespace lloyd {

/// Fits few lines and Bézier curves to points that are about a pixel apart, to within about the tolerance. The outline
/// is smooth except at the corners of the points. If they are `closed`, the last one repeats the first; otherwise the
/// outline has their ends.
Outline fitOutline(Polyline points, bool closed, Precision precision);

} // namespace lloyd
