#include "compute/maps/covariance.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace lloyd {
namespace {

constexpr std::size_t valuesPerTask = 1 << 18;

double dot(const float* row, const Vector& vector) {
    constexpr std::size_t lanes = 8; // Independent sums let the additions overlap.
    std::array<double, lanes> sums{};
    std::size_t j = 0;
    for (; j + lanes <= vector.size(); j += lanes)
        for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += row[j + lane] * vector[j + lane];
    double sum = 0;
    for (; j < vector.size(); ++j) sum += row[j] * vector[j];
    return std::accumulate(sums.begin(), sums.end(), sum);
}

} // namespace

SampledCovariance::SampledCovariance(const PointsView& points, std::span<const double> mean, std::size_t rows,
                                     Pacer& pacer)
    : m_columns(mean.size()), m_values(rows * m_columns), m_pacer(pacer) {
    const Random random = Random(0).fork(ForSampling);
    std::vector<std::size_t> chosen(rows);
    for (std::size_t i = 0; i < rows; ++i) {
        const std::size_t begin = i * points.rows / rows, end = (i + 1) * points.rows / rows;
        chosen[i] = begin + random.bits(i) % (end - begin);
    }
    parallelFor(rows, rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        for (int j = 0; j < points.columns; ++j)
            for (std::size_t i = begin; i < end; ++i)
                m_values[i * m_columns + j] =
                    static_cast<float>((points.at(chosen[i], j) - mean[j]) * std::sqrt(points.weight(chosen[i])));
    });
}

Vector SampledCovariance::times(const Vector& vector) const {
    const std::size_t rows = m_values.size() / m_columns, grain = valuesPerTask / m_columns;
    std::vector<Vector> parts(divideUp(rows, grain));
    parallelFor(rows, grain, m_pacer, [&](std::size_t begin, std::size_t end) {
        Vector part(m_columns);
        for (std::size_t i = begin; i < end; ++i) {
            const float* row = &m_values[i * m_columns];
            const double score = dot(row, vector);
            for (std::size_t j = 0; j < part.size(); ++j) part[j] += row[j] * score;
        }
        parts[begin / grain] = std::move(part);
    });
    Vector product(m_columns);
    for (const Vector& part : parts) std::ranges::transform(product, part, product.begin(), std::plus());
    return product;
}

} // namespace lloyd
