#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"

#include <span>

namespace lloyd {

/// The order of rows sorted by label, and within a label by index. A row's position in it is its *place*. The order is
/// not stored, but computed from the labels and per-block counts that take at most a byte per row.
class ClusterOrder {
public:
    /// Makes the identity order, for rows without labels.
    ClusterOrder() = default;
    ClusterOrder(Labels labels, int clusters, Pacer& pacer);

    /// The place where each cluster begins, and then the number of rows. Empty without labels.
    const std::vector<std::size_t>& starts() const { return m_starts; }

    std::size_t rowAt(std::size_t place) const;
    std::size_t placeOf(std::size_t row) const;

private:
    Labels m_labels;
    std::size_t m_blockRows = 1, m_blocks = 0;
    std::vector<std::size_t> m_starts;
    std::vector<std::uint32_t> m_before; ///< Indexed by cluster and block: the cluster's rows in earlier blocks.
};

/// Returns the cluster that contains `place`, given `ClusterOrder::starts`.
std::size_t clusterAt(std::span<const std::size_t> starts, std::size_t place);

} // namespace lloyd
