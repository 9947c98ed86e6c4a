#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/data/points_view.h"

#include <span>

namespace lloyd::cpu {

/// Whether even `rowAlignment` rows take too long against all of k centroids to go without a poll.
bool needsSlices(const PointsView& points, int k);

/// Gives every row the label that `nearestCentroids` would, against a slice of the centroids at a time.
void searchInSlices(const PointsView& points, std::span<const float> centroids, LabelsView out, Pacer& pacer);

} // namespace lloyd::cpu
