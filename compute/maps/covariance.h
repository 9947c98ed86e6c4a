#pragma once

#include "compute/data/dataset.h"
#include "compute/maps/eigenvectors.h"

namespace lloyd {

/// Takes one row at random from each of `count` equal stretches of `rows` rows.
std::vector<std::size_t> evenSample(std::size_t rows, std::size_t count);

/// The covariance of a sample, up to a factor. The matrix could take 2 GB, so only its products are computed.
class SampledCovariance {
public:
    SampledCovariance(const PointsView& points, std::span<const double> mean, std::span<const std::size_t> rows,
                      Pacer& pacer);

    Vector times(const Vector& vector) const;

private:
    std::size_t m_columns;
    Buffer<float> m_values; ///< The `centered` rows, row-major.
    Pacer& m_pacer;
};

} // namespace lloyd
