#pragma once

#include "compute/core/pacer.h"
#include "compute/data/points_view.h"
#include "compute/methods/gmm/rules/densities.h"

namespace lloyd::cpu {

/// Makes one pass of a mixture over points in host memory, and returns the totals that `PassShape` describes.
std::vector<double> mixturePass(const PointsView& points, const gmm::Densities& densities,
                                const gmm::RowOutputs& outputs, Pacer& pacer);

} // namespace lloyd::cpu
