#include "compute/cluster/partition.h"

#include "compute/core/pieces.h"

namespace lloyd {

std::vector<double> Partition::sizes(Pacer& pacer) const {
    std::vector<double> counts(clusters + 1);
    inPieces(labels.size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) ++counts[labels[row]];
    });
    return counts;
}

} // namespace lloyd
