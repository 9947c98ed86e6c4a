#pragma once

#include "compute/cluster/method.h"
#include "compute/methods/dbscan/k_distances.h"
#include "compute/methods/dbscan/rules/scan_job.h"

#include <lloyd/dbscan.h>

namespace lloyd::dbscan {

/// What a run of DBSCAN has found. All of the run's frames share it.
struct Scan {
    double eps = 0; ///< In the user's units.
    DensityRule rule = {};

    Labels labels = {};             ///< As in `Partition`.
    Buffer<std::uint8_t> core = {}; ///< 1 for a core row, and 0 for any other.

    // These have an entry for each cluster. Sizes are in the user's weights.
    std::vector<int> ids = {};
    std::vector<double> sizes = {}, coreSizes = {};
    double noise = 0;

    // A later run on the same points can reuse these.
    std::shared_ptr<const KDistances> curve = {}; ///< Null unless the run made frames or chose eps.
    double suggestedEps = 0;                      ///< 0 unless this run, or an earlier one with its k, chose eps.
    std::shared_ptr<NeighborSearch> search = {};  ///< The tree. Null unless the run made frames on the CPU.

    /// The order in which clusters grow. Only a frame in mid-run needs it, so `growthRanks` makes it at first use.
    mutable std::shared_ptr<const Buffer<std::uint32_t>> ranks = {};

    int count() const { return static_cast<int>(sizes.size()); }
};

/// Runs DBSCAN, and fills in `summary`. `previous` is as in `RunRequest`, and may be null. A run that `isWatched`
/// also measures the k-distance curve, and keeps what a next run can reuse.
Scan scanPoints(const Points& points, const DbscanOptions& options, bool isWatched, const Scan* previous,
                RunSummary& summary, Pacer& pacer);

} // namespace lloyd::dbscan
