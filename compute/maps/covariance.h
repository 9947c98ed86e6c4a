#pragma once

#include "compute/data/dataset.h"
#include "compute/maps/eigenvectors.h"

namespace lloyd {

/// The covariance of a sample, up to a factor. The matrix could take 2 GB, so only its products are computed.
class SampledCovariance {
public:
    /// Takes one row at random from each of `rows` equal stretches of the points.
    SampledCovariance(const PointsView& points, std::span<const double> mean, std::size_t rows, Pacer& pacer);

    Vector times(const Vector& vector) const;

private:
    std::size_t m_columns;
    Buffer<float> m_values; ///< The centred rows, row-major, each times the square root of its weight.
    Pacer& m_pacer;
};

} // namespace lloyd
