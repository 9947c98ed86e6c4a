#pragma once

#include "compute/core/pacer.h"
#include "compute/neighbors/search/rules/kd_tree.h"

namespace lloyd::cpu {

/// See `SearchPasses::split`.
void splitRows(const KdTree& tree, const PointsView& points, Pacer& pacer);

} // namespace lloyd::cpu
