#pragma once

#include "compute/cluster/frame.h"
#include "compute/methods/agglomerative/hierarchy.h"

namespace lloyd::agglomerative {

/// The clusters that are left at some point of the merging. A cluster's label, its id and its number in the `Hierarchy`
/// are the same.
class Cut : public Clusters, public OrdersRows {
public:
    /// On the way to its result, a run lists the clusters of a cut only if they are at most this many.
    static constexpr std::size_t mostListed = 1024;

    /// The labels of a `mosaic` repeat after this many clusters, as the window's colours do.
    static constexpr int mosaicLabels = 256;

    /// A cut that is not `listed` has no ids and labels no rows. It is shown by its `mosaic`.
    Cut(std::shared_ptr<const Hierarchy> tree, std::size_t count, bool listed);

    std::shared_ptr<const Hierarchy> hierarchy;
    std::size_t left;                       ///< How many clusters there are, listed or not.
    std::shared_ptr<const Clusters> mosaic; ///< Null for a cut that is listed.

    Labels rowLabels(const Points& points, Pacer& pacer) const override;
    Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const override;
    Partition labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const override;

    std::shared_ptr<const RowOrder> rowOrder() const override { return {hierarchy, &hierarchy->order}; }
    std::vector<std::size_t> firstPlaces() const override;
};

/// The cut of a frame that this method made.
inline const Cut& cutOf(const Frame& frame) {
    return static_cast<const Cut&>(*frame.shown);
}

} // namespace lloyd::agglomerative
