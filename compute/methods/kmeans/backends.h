#pragma once

#include "compute/methods/kmeans/rules/passes.h"

namespace lloyd {

// These make the passes of whichever backend holds `points`, which must outlive the result.

/// The labels mean nothing until `iterate`, `relabel` or `setLabels`.
std::unique_ptr<Assignment> makeAssignment(const Points& points, int k);
std::unique_ptr<SeedDistances> makeSeedDistances(const Points& points);

} // namespace lloyd
