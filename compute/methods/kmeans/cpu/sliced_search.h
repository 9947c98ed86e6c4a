#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/data/points_view.h"

#include <span>

namespace lloyd::cpu {

/// Whether comparing even `rowAlignment` rows with all k centroids would take too long between two polls.
bool needsSlices(const PointsView& points, int k);

/// Gives every row the label that `nearestCentroids` would, but searches a subset of the centroids at a time.
void searchInSlices(const PointsView& points, std::span<const float> centroids, LabelsView out, Pacer& pacer);

} // namespace lloyd::cpu
