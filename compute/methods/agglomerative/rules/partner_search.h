#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"
#include "compute/data/points_view.h"
#include "compute/methods/agglomerative/rules/candidate.h"

#include <span>

namespace lloyd::agglomerative {

/// The clusters that merging starts from, slot by slot: one for each distinct row.
struct Leaves {
    PointsView points; ///< All rows, in host memory.
    Buffer<std::uint32_t> rows;
    Buffer<double> weights; ///< All above 0.

    std::size_t size() const { return rows.size(); }

    /// The tags for `isBetter`. They depend on the rows alone, so the order of the slots has no effect on any result.
    Buffer<std::uint64_t> tags(Pacer& pacer) const;

    /// Row-major: each leaf's coordinates, and then the inverse of its weight.
    Buffer<double> centroids(Pacer& pacer) const;

    /// The coordinates column by column, `paddedRows(size())` apart.
    Buffer<float> columns(Pacer& pacer) const;

    /// A view of such `columns`, in host or device memory.
    PointsView viewOf(const float* values) const {
        return {.values = values, .rows = size(), .stride = paddedRows(size()), .columns = points.columns};
    }
};

/// The passes that a backend makes over the clusters, for one linkage. They decide nothing: see `mergeInRounds`.
class PartnerSearch {
public:
    virtual ~PartnerSearch() = default;

    /// Writes the best partner among all other clusters for each of `slots`, which are in ascending order.
    virtual void findPartners(std::span<const std::uint32_t> slots, Candidate* partners, Pacer& pacer) = 0;

    /// No slot is in two of the `pairs`.
    virtual void merge(std::span<const MergingPair> pairs, Pacer& pacer) = 0;

    /// Moves the cluster in `occupied[i]` to slot i. They are all the slots that are not empty, in ascending order.
    virtual void pack(std::span<const std::uint32_t> occupied, Pacer& pacer) = 0;
};

} // namespace lloyd::agglomerative
