#pragma once

#include "compute/cluster/clusters.h"
#include "compute/cluster/row_order.h"

#include <span>

namespace lloyd {

/// An order of the rows in which those of each label are consecutive, and form a *run*. A row's position in it is its
/// *place*.
///
/// Unless the clusters bring an order of their own, rows are sorted by label, and within a label by index. That order
/// is not stored, but computed from the labels and per-block counts that take at most a byte per row.
class ClusterOrder {
public:
    /// Makes the identity order, for rows without labels.
    ClusterOrder() = default;
    ClusterOrder(Labels labels, int clusters, Pacer& pacer);

    static ClusterOrder of(const Clusters& clusters, const Points& points, Pacer& pacer);

    /// The place where each run begins, and then the number of rows. Empty without labels.
    const std::vector<std::size_t>& starts() const { return m_starts; }

    /// The label of each run.
    const std::vector<int>& runLabels() const { return m_runLabels; }

    /// Whether this is the order of clusters that implement `OrdersRows`.
    bool isDendrogram() const { return m_given != nullptr; }

    std::size_t rowAt(std::size_t place) const;
    std::size_t placeOf(std::size_t row) const;

private:
    std::shared_ptr<const RowOrder> m_given;
    std::vector<int> m_runLabels;
    Labels m_labels;
    std::size_t m_blockRows = 1, m_blocks = 0;
    std::vector<std::size_t> m_starts;
    std::vector<std::uint32_t> m_before; ///< Indexed by cluster and block: the cluster's rows in earlier blocks.
};

/// Returns the run that contains `place`, given `ClusterOrder::starts`.
std::size_t clusterAt(std::span<const std::size_t> starts, std::size_t place);

} // namespace lloyd
