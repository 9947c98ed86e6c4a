#include "compute/methods/dbscan/k_distances.h"

#include "compute/core/float_bits.h"
#include "compute/core/pieces.h"
#include "compute/neighbors/search/neighbor_search.h"

#include <bit>

namespace lloyd::dbscan {

KDistances measureKDistances(NeighborSearch& search, const Points& points, std::uint64_t weight, Pacer& pacer) {
    const PointsInfo& info = points.info();
    KDistances curve{weight};
    if (info.totalWeight < weight) return curve;
    const Buffer<float> squared = search.coreDistances(weight, pacer);
    const Buffer<std::uint32_t> weights = info.weighted ? points.weights(pacer) : Buffer<std::uint32_t>();

    // A histogram of the floats' leading bits takes the place of a sort.
    constexpr int droppedBits = 14;
    std::vector<std::uint64_t> bins(1 << (31 - droppedBits));
    inPieces(info.rows, 2, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            bins[floatBits(squared[row]) >> droppedBits] += info.weighted ? weights[row] : 1;
    });
    std::uint32_t bin = 0;
    std::uint64_t reached = bins[0];
    for (int i = 0; i <= KDistances::intervals; ++i) {
        while (reached == 0 || reached * KDistances::intervals < info.totalWeight * i) reached += bins[++bin];
        const double distance = std::sqrt(double{std::bit_cast<float>(bin << droppedBits)});
        curve.quantiles.push_back(std::ldexp(distance, -info.units.exponent));
    }
    return curve;
}

} // namespace lloyd::dbscan
