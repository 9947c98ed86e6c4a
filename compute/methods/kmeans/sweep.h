#pragma once

#include "compute/methods/kmeans/clustering.h"

#include <optional>

namespace lloyd {

struct SweepEntry {
    int k = 0;
    double inertia = 0;
    std::optional<double> silhouette; ///< Nothing for one cluster.
    int iterations = 0;
};

/// Clusterings of the same points over a range of k.
struct Sweep {
    std::vector<SweepEntry> entries;
    std::size_t silhouettePoints = 0;
    bool sampled = false; ///< Whether the silhouette was computed on a sample.

    /// The entry with the highest silhouette, the earliest among equals; null if none has one.
    const SweepEntry* suggestion() const;

    /// What the user should know to read the suggestion rightly, as sentences.
    std::vector<std::string> caveats() const;
};

/// Clusters by `plan` for each k from `fromK` to `toK`, and calls `grown` after each. It ends early at a k that the
/// data has too few distinct points for. `adapt` may change the plan once its k is set.
Sweep sweep(const Points& points, Plan plan, int fromK, int toK, Pacer& pacer,
            const std::function<void(const Sweep&)>& grown = {}, const std::function<void(Plan&)>& adapt = {});

} // namespace lloyd
