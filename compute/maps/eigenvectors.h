#pragma once

#include <functional>
#include <vector>

namespace lloyd {

using Vector = std::vector<double>;
using MatrixProduct = std::function<Vector(const Vector&)>;

/// Returns orthonormal eigenvectors for the `count` greatest eigenvalues, greatest first, of a positive semidefinite
/// matrix of `size` rows that is known only by its products with vectors. It asks for at most 60 products, so
/// in a larger matrix the vectors of eigenvalues that lie very close together may come out mixed. An exception from
/// `times` passes through, which is how a caller cancels.
std::vector<Vector> leadingEigenvectors(const MatrixProduct& times, int size, int count);

} // namespace lloyd
