#pragma once

#include <lloyd/common.h>

namespace lloyd {

/// The parameters mean what they mean in umap-learn.
struct MapOptions {
    int neighbors = 15;       ///< From 2 to 200. A row counts as its own first neighbour.
    double minDistance = 0.1; ///< From 0 to 1: how closely rows may be packed on the map.
    bool cosine = false;      ///< Compares rows by direction. A row of zeros has none, and gets NaN for its place.
    std::uint64_t seed = 0;
    Execution execution = {};
    bool onLine = false; ///< Lays the rows out in one dimension: every y is 0.
};

struct MapResult {
    std::vector<float> coordinates; ///< x and y of each row. They have no unit.
    bool exact = true;              ///< Whether each row was compared with all others.
    std::string backend;            ///< "cuda" or "cpu".
    std::vector<std::string> notes; ///< Sentences that the user should see.
    Timings timings;
};

/// Makes a neighbour map (UMAP) of `data` in two dimensions. It keeps neighbours together; the sizes of its groups and
/// the gaps between them mean little. The same data and options give the same bits on either backend and with any
/// number of threads. Weights play no part. Throws `Error` for bad input.
MapResult neighborMap(const DataView& data, const MapOptions& options = {}, const ProgressCallback& progress = {});

} // namespace lloyd
