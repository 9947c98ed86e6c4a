#pragma once

#include <cstdint>

namespace lloyd {

/// All that decides a neighbour map (UMAP) of given points.
struct MapSettings {
    int neighbors = 15; ///< As in umap-learn, a row counts as its own first neighbour.
    double minDistance = 0.1;
    bool cosine = false; ///< Whether rows are compared by direction, and not by Euclidean distance.
    std::uint64_t seed = 0;

    bool operator==(const MapSettings&) const = default;
};

} // namespace lloyd
