#pragma once

#include "compute/cluster/clusters.h"

namespace lloyd::dbscan {

struct Scan;

/// How far a run has come at one of its frames.
struct Growth {
    int whole = 0;             ///< So many clusters, from the first on, have all their core rows.
    std::uint32_t partial = 0; ///< The next cluster has so many, in the order of `growthRanks`.
    bool finished = false;     ///< Whether the border rows have joined too.
};

/// The labels by which a view tells the kinds of rows apart.
namespace shade {

constexpr int noise = 0;       ///< Also a border row that has not joined yet.
constexpr int waitingCore = 1; ///< A core row that no cluster has reached yet.

/// Ids that differ by a multiple of this have the same colour, and so share their shades.
constexpr int hues = 256;

constexpr int of(int id, bool core) {
    return 2 + 2 * (id % hues) + (core ? 0 : 1);
}

constexpr int count = 2 + 2 * hues;

} // namespace shade

/// DBSCAN's clusters at one frame.
class DensityClusters : public Clusters {
public:
    DensityClusters(std::shared_ptr<const Scan> found, Growth reached);

    std::shared_ptr<const Scan> scan;
    Growth growth;
    std::shared_ptr<const Clusters> shades; ///< Labels each row with its `shade`.

    Labels rowLabels(const Points& points, Pacer& pacer) const override;
    Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const override;
    Strengths strengths(const Points& points, Pacer& pacer) const override;
    Partition labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const override;
};

} // namespace lloyd::dbscan
