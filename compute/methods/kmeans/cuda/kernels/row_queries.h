#pragma once

#include "compute/core/labels.h"
#include "compute/cuda/device/queue.h"
#include "compute/methods/kmeans/rules/repair_rule.h"

#include <span>
#include <vector>

// Single passes that compute one quantity from the rows. Each adds to its output, which must start as zeros.

namespace lloyd::cuda {

/// Rows with their labels, and the row-major centroids that those refer to.
struct LabelledPoints {
    PointsView points;
    LabelsView labels;
    const float* centroids; ///< Each padded with zeros to a multiple of four columns, for 16-byte loads.
};

void sumInertia(const Queue& queue, const LabelledPoints& labelled, RowRange range, std::int64_t* bins);

void sumErrors(const Queue& queue, const LabelledPoints& labelled, RowRange range, int k, double scale,
               std::int64_t* errors);

/// Returns how many groups `findFarthest` may write to, for up to `rows` rows.
std::size_t farGroupCount(const Queue& queue, std::size_t rows);

void findFarthest(const Queue& queue, const LabelledPoints& labelled, RowRange range, RepairRule rule,
                  FarGroup* groups);

} // namespace lloyd::cuda
