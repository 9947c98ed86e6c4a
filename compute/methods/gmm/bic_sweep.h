#pragma once

#include "compute/backend/backend.h"

#include <lloyd/gmm.h>

namespace lloyd {

struct BicEntry {
    int k = 0;
    double logLikelihood = 0;
    double bic = 0;
};

/// Mixtures of the same points over a range of k.
struct BicSweep {
    std::vector<BicEntry> entries;

    /// The entry with the lowest BIC, the earliest among equals; null if there is none.
    const BicEntry* suggestion() const;

    /// Fits a mixture and appends it. Returns false instead if the data has too few distinct points for it.
    bool add(const Points& points, const MixtureOptions& options, Pacer& pacer);
};

} // namespace lloyd
