#include "compute/maps/eigenvectors.h"

#include "compute/core/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// The block Lanczos method: the matrix is projected on a small basis made of its own products, and solved there.

namespace lloyd {
namespace {

constexpr std::size_t mostProducts = 60;

using Matrix = std::vector<Vector>; ///< Its rows.

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void addMultiple(Vector& sum, double factor, const Vector& term) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

Vector combination(const Vector& factors, const Matrix& terms) {
    Vector sum(terms.front().size());
    for (std::size_t i = 0; i < factors.size(); ++i) addMultiple(sum, factors[i], terms[i]);
    return sum;
}

/// Adds to an orthonormal basis what is new in `vector`. Returns false if that is only rounding error.
bool extend(Matrix& basis, Vector vector) {
    const double before = std::sqrt(dot(vector, vector));
    for (int round = 0; round < 2; ++round) // The second takes out the rounding of the first.
        for (const Vector& known : basis) addMultiple(vector, -dot(vector, known), known);
    const double length = std::sqrt(dot(vector, vector));
    if (length <= 1e-12 * before) return false;
    for (double& entry : vector) entry /= length;
    basis.push_back(std::move(vector));
    return true;
}

void rotate(double& a, double& b, double cosine, double sine) {
    const double first = cosine * a - sine * b;
    b = sine * a + cosine * b;
    a = first;
}

/// All the eigenvectors of a small symmetric matrix by Jacobi's rotations, that of the greatest eigenvalue first.
Matrix eigenvectorsOf(Matrix matrix) {
    constexpr int mostSweeps = 30;
    const std::size_t size = matrix.size();
    Matrix vectors(size, Vector(size));
    for (std::size_t i = 0; i < size; ++i) vectors[i][i] = 1;

    const auto clearEntry = [&](std::size_t p, std::size_t q) {
        if (std::abs(matrix[p][q]) <= 1e-15 * std::sqrt(std::abs(matrix[p][p] * matrix[q][q]))) return false;
        const double ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
        const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt(ratio * ratio + 1));
        const double cosine = 1 / std::sqrt(tangent * tangent + 1), sine = tangent * cosine;
        for (Vector& row : matrix) rotate(row[p], row[q], cosine, sine);
        for (std::size_t i = 0; i < size; ++i) {
            rotate(matrix[p][i], matrix[q][i], cosine, sine);
            rotate(vectors[p][i], vectors[q][i], cosine, sine);
        }
        matrix[p][q] = matrix[q][p] = 0;
        return true;
    };
    bool rotated = true;
    for (int sweep = 0; sweep < mostSweeps && rotated; ++sweep) {
        rotated = false;
        for (std::size_t p = 0; p < size; ++p)
            for (std::size_t q = p + 1; q < size; ++q) rotated |= clearEntry(p, q);
    }

    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return matrix[i][i]; });
    Matrix sorted;
    for (const std::size_t i : order) sorted.push_back(std::move(vectors[i]));
    return sorted;
}

bool isEigenvector(const Vector& vector, Vector product) {
    const double value = dot(vector, product);
    addMultiple(product, -value, vector);
    return std::sqrt(dot(product, product)) <= 1e-6 * value;
}

} // namespace

std::vector<Vector> leadingEigenvectors(const std::function<Vector(const Vector&)>& times, std::size_t size,
                                        std::size_t count) {
    const Random random(0);
    std::uint64_t draws = 0;
    Matrix basis, products, projected;
    for (;;) {
        // Starting from `count` random vectors lets it find an eigenvalue that comes that many times.
        bool extended = basis.size() >= count && extend(basis, products[basis.size() - count]);
        while (!extended) {
            Vector noise(size);
            for (double& entry : noise) entry = random.uniform(draws++) - 0.5;
            extended = extend(basis, std::move(noise));
        }
        products.push_back(times(basis.back()));
        projected.emplace_back(basis.size() - 1);
        for (std::size_t i = 0; i < basis.size(); ++i) {
            projected[i].push_back(dot(basis[i], products.back()));
            projected.back()[i] = projected[i].back();
        }

        const bool last = basis.size() == std::min(size, mostProducts);
        if (!last && basis.size() % count != 0) continue;
        const Matrix factors = eigenvectorsOf(projected);
        Matrix leading;
        bool settled = true;
        for (std::size_t i = 0; i < count; ++i) {
            leading.push_back(combination(factors[i], basis));
            settled = settled && isEigenvector(leading.back(), combination(factors[i], products));
        }
        if (last || settled) return leading;
    }
}

} // namespace lloyd
