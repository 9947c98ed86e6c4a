#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// How firmly each row belongs to its cluster, from 0 to 1.
struct Strengths {
    const char* name = nullptr; ///< The heading of their column in an export. Null if there are none.
    Buffer<float> values = {};
};

/// Which cluster each row belongs to. Exports, profiles and cross-tables need nothing else of a method.
struct Partition {
    Labels labels; ///< From 0. A row that is noise has the label `clusters`, so that labels can index an array.
    int clusters = 0;
    Strengths strengths = {}; ///< Left empty unless the partition is made for an export.

    /// The cluster of a row as users see it, with -1 for noise.
    int clusterOf(std::size_t row) const { return labels[row] < clusters ? labels[row] : -1; }

    /// Counts the rows of each cluster. One more entry, the last, counts the noise.
    std::vector<double> sizes(Pacer& pacer) const;
};

} // namespace lloyd
