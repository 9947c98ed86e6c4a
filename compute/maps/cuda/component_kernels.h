#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/maps/rules/component_rules.h"

namespace lloyd::cuda {

/// These write their share of `ComponentPasses::columnSums` and `spreads`: that of the stretches that begin in `rows`.
void sumStretches(const Queue& queue, const PointsView& points, RowRange rows, double* sums);
void spreadStretches(const Queue& queue, const PointsView& points, RowRange rows, const components::Axes* columns,
                     components::Spread* spreads);

/// A sample of `centered` rows, row-major, and the scratch memory for a product with its covariance.
struct CenteredSample {
    float* values;
    std::size_t rows, columns;
    double* scores; ///< One for each row.
    double* parts;  ///< A vector for each part.

    LLOYD_PORTABLE std::size_t partCount() const { return divideUp(rows, components::rowsPerPart(columns)); }
};

void gatherCentered(const Queue& queue, const PointsView& points, const double* mean, const std::size_t* rows,
                    const CenteredSample& sample);

/// Replaces `vector` by its product with the sample's covariance.
void multiplyByCovariance(const Queue& queue, const CenteredSample& sample, double* vector);

} // namespace lloyd::cuda
