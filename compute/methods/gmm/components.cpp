#include "compute/methods/gmm/components.h"

#include "compute/core/parallel.h"
#include "compute/methods/gmm/logarithm.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace lloyd::gmm {
namespace {

template <typename Real>
void packFactor(const Spread& spread, Real* out) {
    // The pass needs half the squared distance, so the factor carries the root of a half.
    constexpr double scale = std::numbers::sqrt2 / 2;
    for (int i = 0; i < spread.columns; ++i) {
        if (spread.isDiagonal) {
            out[i] = static_cast<Real>(scale * spread.whitening[i]);
            continue;
        }
        Real* row = out + PassShape::panelAt(i / blockSide) + i % blockSide;
        for (int j = 0; j <= i; ++j) row[j * blockSide] = static_cast<Real>(scale * spread.whitening[triangle(i) + j]);
    }
}

template <typename Real>
std::vector<Real> packed(const Components& from, const PassShape& shape, double offset, Pacer& pacer) {
    std::vector<Real> values(shape.constantAt(shape.k));
    parallelFor(shape.k, divideUp(1 << 16, shape.factorSize()), pacer, [&](std::size_t begin, std::size_t end) {
        for (auto c = static_cast<int>(begin); c < static_cast<int>(end); ++c) {
            std::copy_n(&from.means[static_cast<std::size_t>(c) * shape.columns], shape.columns,
                        &values[shape.meanAt(c)]);
            if (c == 0 || !shape.tied) packFactor(from.spread(c), &values[shape.factorAt(c)]);
            values[shape.constantAt(c)] =
                static_cast<Real>(logarithm(from.weights[c]) + from.spread(c).logDeterminant - offset);
        }
    });
    return values;
}

} // namespace

bool suitsFloat(double meanSquare, double precision) {
    // The product is the factor by which the sums' rounding error grows in the inverse. The other two limits keep
    // squares within a float32's range.
    return meanSquare * precision <= 0x1p12 && meanSquare <= 0x1p60 && precision <= 0x1p60;
}

void Components::normalizeWeights() {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
}

bool Components::needsDouble() const {
    const double* mean = means.data();
    for (int c = 0; c < count(); ++c) {
        const Spread& own = spread(c);
        for (int j = 0; j < columns; ++j, ++mean) {
            const double error = *mean - static_cast<float>(*mean);
            if (!suitsFloat(own.variance(j), own.precisions[j]) || error * error * own.precisions[j] > 0x1p-24)
                return true;
        }
    }
    return false;
}

Densities Components::densities(Moments moments, Pacer& pacer, bool inDouble) const {
    const PassShape shape{count(), columns, hasMatrices(kind), kind == Covariance::Tied, moments};
    // What the components' constants have in common is left out, so that float32 keeps their differences.
    double common = 0;
    for (int c = 0; c < count(); ++c) common += weights[c] * spread(c).logDeterminant;
    const double offset = common - columns * logarithm(2 * std::numbers::pi) / 2;
    if (inDouble || needsDouble()) return {shape, packed<double>(*this, shape, common, pacer), offset};
    return {shape, packed<float>(*this, shape, common, pacer), offset};
}

std::size_t Components::freeParameters() const {
    const std::size_t each = kind == Covariance::Spherical ? 1 : spreads.front()->covariance.size();
    return spreads.size() * each + means.size() + weights.size() - 1;
}

} // namespace lloyd::gmm
