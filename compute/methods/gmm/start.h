#pragma once

#include "compute/methods/gmm/em.h"

namespace lloyd::gmm {

/// How many starts these options make. Left to itself, that is as many as fit in about a second on two cores, by an
/// estimate from the sizes alone.
int startCount(const MixtureOptions& options, const PointsInfo& info);

/// Where start number `index` takes its means from, which is never `Mixed`.
MixtureStart originOf(const MixtureOptions& options, int index);

/// The mixture that start number `index` of these options begins with. It has fewer components than asked for if the
/// data has fewer distinct points.
Components startOf(Em& em, const MixtureOptions& options, int index);

/// `base` with the means and ids of an edit. Components keep their weights and covariances, but for those that are new
/// or had lost all their rows, which get an equal weight and the covariance of the heaviest one.
std::shared_ptr<const Mixture> edited(const Mixture& base, std::span<const float> centers, std::vector<int> ids);

} // namespace lloyd::gmm
