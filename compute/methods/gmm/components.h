#pragma once

#include "compute/methods/gmm/rules/densities.h"
#include "compute/methods/gmm/spread.h"

#include <lloyd/gmm.h>

namespace lloyd::gmm {

constexpr bool hasMatrices(Covariance kind) {
    return kind == Covariance::Full || kind == Covariance::Tied;
}

constexpr Moments momentsFor(Covariance kind) {
    return hasMatrices(kind) ? Moments::Full : Moments::Diagonal;
}

/// The parameters of a Gaussian mixture, in the engine's units. Copies share their spreads, and so are cheap.
struct Components {
    Covariance kind = Covariance::Full;
    int columns = 0;
    std::vector<double> weights = {}; ///< They are positive, and add up to 1.
    std::vector<double> means = {};   ///< Row-major.
    Spreads spreads = {};             ///< One for each component, or one in all if they are tied.

    int count() const { return static_cast<int>(weights.size()); }
    std::size_t spreadIndex(int c) const { return kind == Covariance::Tied ? 0 : c; }
    const Spread& spread(int c) const { return *spreads[spreadIndex(c)]; }
    void normalizeWeights();

    /// Whether float32 has too few digits for a pass, as when columns are nearly collinear within a component.
    bool needsDouble() const;

    /// The mixture as a pass reads it: in float32, unless it `needsDouble` or that is asked for.
    Densities densities(Moments moments, Pacer& pacer, bool inDouble = false) const;

    std::size_t freeParameters() const;
};

/// Whether float32 sums of squares that average `meanSquare` keep enough digits for a column of this `precision`.
bool suitsFloat(double meanSquare, double precision);

} // namespace lloyd::gmm
