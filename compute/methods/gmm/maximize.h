#pragma once

#include "compute/data/points_info.h"
#include "compute/methods/gmm/components.h"

#include <optional>

namespace lloyd::gmm {

/// What one pass summed, with the mixture that it read.
struct Statistics {
    Densities densities;
    std::vector<double> totals;

    const double* momentsOf(int c) const { return &totals[densities.shape.momentsAt(c)]; }
};

struct Maximization {
    Covariance kind;
    double regularization;   ///< In the engine's units.
    bool keepsMeans = false; ///< Whether the means stay, so that the covariances are measured about them.
};

/// The M-step. A component without any share of a row keeps its mean and covariance from `before`; after a hard pass,
/// it takes the average covariance of the others. Returns nothing if the pass was in float32 and had too few digits for
/// the result, and so must be repeated in double.
std::optional<Components> maximize(const Components& before, const Statistics& statistics, const Maximization& how,
                                   Pacer& pacer);

} // namespace lloyd::gmm
