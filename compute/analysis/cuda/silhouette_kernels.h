#pragma once

#include "compute/analysis/rules/mean_distances.h"
#include "compute/cuda/device/queue.h"

namespace lloyd::cuda {

/// Some consecutive rows of the sorted rows, on the device.
struct RowBand {
    PointsView points;
    std::size_t first = 0; ///< The place of its row 0 among the sorted rows: a multiple of `Run::mostRows`.
};

/// Adds `count` runs, which lie in `others`, to the `known` of each of `rows`. `scratch` holds `rows.points.stride`
/// values for each run.
void addRuns(const Queue& queue, const RowBand& rows, const RowBand& others, const silhouettes::Run* runs,
             std::size_t count, float* scratch, silhouettes::MeanDistances* known);

/// Adds `count` clusters with these `means` to the `known` of each of `rows`.
void addBalls(const Queue& queue, const RowBand& rows, const silhouettes::Ball* balls, const double* means,
              std::size_t count, silhouettes::MeanDistances* known);

} // namespace lloyd::cuda
