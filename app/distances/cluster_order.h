#pragma once

#include "compute/core/labels.h"
#include "compute/core/pacer.h"

#include <span>

namespace lloyd {

/// Rows sorted by their label, and within a label by their number. The order itself is not stored: it is read from the
/// labels, with counts that take at most a byte a row.
class ClusterOrder {
public:
    /// Without labels, every row is in its own place.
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
    std::vector<std::uint32_t> m_before; ///< For each cluster and then each block, its rows in earlier blocks.
};

/// The cluster that has `place`, by such starts.
std::size_t clusterAt(std::span<const std::size_t> starts, std::size_t place);

} // namespace lloyd
