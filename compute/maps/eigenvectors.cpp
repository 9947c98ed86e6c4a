#include "compute/maps/eigenvectors.h"

#include "compute/core/random.h"

// Scalar code rounds alike on every processor and compiles faster. Nearly all the time goes into `times` anyway.
#define EIGEN_DONT_VECTORIZE
#define EIGEN_DONT_PARALLELIZE
#include <Eigen/Eigenvalues>

// The block Lanczos method projects the matrix on a small Krylov basis, and Eigen solves the projected problem.
// Spectra's Lanczos has no blocks, so it needs 60 to 120 products to be sure of a repeated eigenvalue, as one-hot
// columns have. Blocks often stop after 10 to 40, and each product is a pass over the sample.

namespace lloyd {

std::vector<Vector> leadingEigenvectors(const MatrixProduct& times, int size, int count) {
    const int mostProducts = std::min(size, 60);
    Eigen::MatrixXd basis(size, mostProducts), products(size, mostProducts), projected(mostProducts, mostProducts);
    int known = 0;
    // Adds the part of `vector` that is orthogonal to the basis, unless that part is only rounding error.
    const auto extend = [&](Eigen::VectorXd vector) {
        const double before = vector.norm();
        for (int round = 0; round < 2; ++round) // The second round removes the rounding error of the first.
            for (int i = 0; i < known; ++i) vector -= basis.col(i).dot(vector) * basis.col(i);
        basis.col(known) = vector / vector.norm();
        return vector.norm() > 1e-12 * before;
    };
    for (std::uint64_t draws = 0;;) {
        // A block of `count` random vectors finds an eigenvalue that is repeated that many times.
        for (bool extended = known >= count && extend(products.col(known - count)); !extended;) {
            Eigen::VectorXd noise(size);
            for (double& entry : noise) entry = Random(0).uniform(draws++) - 0.5;
            extended = extend(std::move(noise));
        }
        std::ranges::copy(times(Vector(basis.col(known).begin(), basis.col(known).end())), &products(0, known));
        for (int i = 0; i <= known; ++i) projected(known, i) = basis.col(i).dot(products.col(known));
        ++known;
        if (known < mostProducts && known % count != 0) continue;

        // The solver reads the lower triangle, and gives the greatest eigenvalue last.
        const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(projected.topLeftCorner(known, known));
        std::vector<Vector> leading;
        bool converged = true;
        for (int i = known - 1; i >= known - count; --i) {
            const double value = solver.eigenvalues()[i];
            const Eigen::VectorXd vector = basis.leftCols(known) * solver.eigenvectors().col(i);
            const Eigen::VectorXd product = products.leftCols(known) * solver.eigenvectors().col(i);
            converged = converged && (product - value * vector).norm() <= 1e-6 * value;
            leading.emplace_back(vector.begin(), vector.end());
        }
        if (converged || known == mostProducts) return leading;
    }
}

} // namespace lloyd
