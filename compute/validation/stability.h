#pragma once

#include "compute/cluster/method.h"

namespace lloyd {

/// How well each cluster comes back when the same method is run on random parts of the rows (Hennig, 2007).
struct Stability {
    /// A cluster counts as stable from this score on, and as dissolved below the second.
    static constexpr double stable = 0.8, dissolved = 0.6;

    /// For each cluster, its Jaccard index with the most similar cluster of a run, averaged over the runs. It is NaN if
    /// no run had any of its rows.
    std::vector<double> scores;
    int runs = 0;
    std::size_t sampledRows = 0; ///< The rows of each run.
    bool cutShort = false;       ///< Whether the time ran out before all planned runs were made.
};

/// `settings` made `partition` of `rows`, and must hold the values that the method chose: see `RunSummary::resolved`.
/// The runs follow from their seed, so the result is the same on either backend, unless it is `cutShort` after
/// `mostSeconds`.
Stability measureStability(const Dataset& rows, const Partition& partition, const Settings& settings, Backend& backend,
                           Pacer& pacer, double mostSeconds = 30);

} // namespace lloyd
