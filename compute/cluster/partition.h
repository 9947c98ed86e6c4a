#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Which cluster each row belongs to. Exports, profiles and cross-tables need nothing else of a method.
struct Partition {
    Labels labels; ///< From 0. A row that is noise has the label `clusters`, so that labels can index an array.
    int clusters = 0;

    /// The cluster of a row as users see it, with -1 for noise.
    int clusterOf(std::size_t row) const { return labels[row] < clusters ? labels[row] : -1; }

    /// Counts the rows of each cluster. One more entry, the last, counts the noise.
    std::vector<double> sizes(Pacer& pacer) const;
};

} // namespace lloyd
