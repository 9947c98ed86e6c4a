#pragma once

#include <functional>
#include <vector>

namespace lloyd {

using Vector = std::vector<double>;

/// Orthonormal eigenvectors for the `count` greatest eigenvalues, greatest first, of a positive semidefinite matrix of
/// `size` rows that is known only by its products with vectors. It asks for at most 60 of those. Past that size, the
/// vectors of eigenvalues that lie very close to the next ones may come out mixed with theirs.
std::vector<Vector> leadingEigenvectors(const std::function<Vector(const Vector&)>& times, std::size_t size,
                                        std::size_t count);

} // namespace lloyd
