#pragma once

#include "compute/cluster/clusters.h"
#include "compute/methods/gmm/components.h"

// Takes a mixture's parameters to the user's units and back. The two differ by a shift and a power of two, so weights
// and covariances come back with the same bits. Whatever is read is checked, and refused with an `Error`.

namespace lloyd::gmm {

/// A mean log-likelihood in the engine's units becomes the user's by adding this.
double likelihoodShift(const PointsInfo& info);

/// The arrays of a scene: "weights", "covariances" with a matrix as its lower triangle, and "mean_remainders", which is
/// what each mean has beyond its centre's seven digits.
ModelArrays arraysOf(const Components& components, const Units& units);
Components componentsFrom(Covariance kind, std::span<const float> centers, const ModelArrays& arrays,
                          const PointsInfo& info, Pacer& pacer);

// These use the layouts of the public API.

MixtureModel publicModel(const Components& components, const Units& units);
std::vector<double> precisionFactors(const Components& components, const Units& units);
Components componentsFrom(const MixtureModel& model, const PointsInfo& info, Pacer& pacer);

std::vector<double> meansFrom(std::span<const double> means, const PointsInfo& info, Pacer& pacer);
std::vector<double> weightsFrom(std::vector<double> weights, std::size_t k);
Spreads spreadsFrom(std::span<const double> covariances, Covariance kind, std::size_t k, const PointsInfo& info,
                    Pacer& pacer);
Spreads spreadsFromPrecisions(std::span<const double> precisions, Covariance kind, std::size_t k,
                              const PointsInfo& info, Pacer& pacer);

} // namespace lloyd::gmm
