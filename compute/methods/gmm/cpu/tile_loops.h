#pragma once

#include "compute/data/points_view.h"
#include "compute/methods/gmm/rules/densities.h"

namespace lloyd::cpu {

/// One tile of a mixture's pass, with its scratch memory.
struct MixtureTile {
    /// The distance between two components' log densities. The extra line keeps them in different cache sets.
    static constexpr std::size_t stride = gmm::tileRows + 16;

    const PointsView& points;
    const gmm::Densities& densities;
    const gmm::RowOutputs& outputs;
    std::size_t first;
    std::size_t rows;
    float* scratch; ///< Aligned, with room for k + 2 strides.
    double* totals; ///< The tile's own totals, which must start as zeros.

    float* logDensities(int c) const { return scratch + (c + 2) * stride; }
    float* logSums() const { return scratch; }
    float* weights() const { return scratch + stride; }
};

// These are the three steps for a tile, in order. The first and the last work on a range of components.

void measureDensities(const MixtureTile& tile, int begin, int end);
void rankComponents(const MixtureTile& tile);
void sumMoments(const MixtureTile& tile, int begin, int end);

} // namespace lloyd::cpu
