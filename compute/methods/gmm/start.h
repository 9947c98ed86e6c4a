#pragma once

#include "compute/methods/gmm/em.h"

namespace lloyd::gmm {

/// The mixture that start number `index` of these options begins with. It has fewer components than asked for if the
/// data has fewer distinct points.
Components startOf(Em& em, const MixtureOptions& options, int index);

/// The mixture that begins at `means`, in the engine's units. The rows nearest to each give the rest.
Components startAt(Em& em, std::vector<double> means);

/// `base` with the means and ids of an edit. Components keep their weights and covariances, but for those that are new
/// or had lost all their rows, which get an equal weight and the covariance of the heaviest one.
std::shared_ptr<const Mixture> edited(const Mixture& base, std::span<const float> centers, std::vector<int> ids);

} // namespace lloyd::gmm
