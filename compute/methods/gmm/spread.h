#pragma once

#include "compute/core/pacer.h"

#include <memory>
#include <span>
#include <vector>

namespace lloyd::gmm {

/// One covariance matrix in the engine's units, with its factorization. A matrix is stored as its lower triangle, row
/// by row, or else as its diagonal.
struct Spread {
    int columns = 0;
    bool isDiagonal = false;
    std::vector<double> covariance = {};

    // `factorize` sets the rest.
    std::vector<double> whitening = {};  ///< The inverse of the Cholesky factor. It is stored like the covariance.
    std::vector<double> precisions = {}; ///< The diagonal of the covariance's inverse.
    double logDeterminant = 0;           ///< That of `whitening`.
    bool isPositive = false;             ///< Whether the covariance is positive definite. If not, the rest is void.

    std::size_t diagonalAt(int column) const;
    double variance(int column) const { return covariance[diagonalAt(column)]; }
};

using Spreads = std::vector<std::shared_ptr<const Spread>>;

/// Factorizes spreads of one shape, on all threads. The order of operations is fixed, so the bits repeat.
void factorize(std::span<Spread> spreads, Pacer& pacer);

/// Returns the inverses of factorized spreads of one shape. They are not yet factorized themselves.
std::vector<Spread> inversesOf(std::span<const Spread> spreads, Pacer& pacer);

Spreads shared(std::vector<Spread> spreads);

} // namespace lloyd::gmm
