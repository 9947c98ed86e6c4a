#include "compute/maps/covariance.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/maps/rules/component_rules.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace lloyd {
namespace {

double dot(const float* row, const Vector& vector) {
    constexpr std::size_t lanes = components::scoreLanes;
    std::array<double, lanes> sums{};
    std::size_t j = 0;
    for (; j + lanes <= vector.size(); j += lanes)
        for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += row[j + lane] * vector[j + lane];
    double sum = 0;
    for (; j < vector.size(); ++j) sum += row[j] * vector[j];
    return std::accumulate(sums.begin(), sums.end(), sum);
}

} // namespace

std::vector<std::size_t> evenSample(std::size_t rows, std::size_t count) {
    const Random random = Random(0).fork(ForSampling);
    std::vector<std::size_t> chosen(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t begin = i * rows / count, end = (i + 1) * rows / count;
        chosen[i] = begin + random.bits(i) % (end - begin);
    }
    return chosen;
}

SampledCovariance::SampledCovariance(const PointsView& points, std::span<const double> mean,
                                     std::span<const std::size_t> rows, Pacer& pacer)
    : m_columns(mean.size()), m_values(rows.size() * m_columns), m_pacer(pacer) {
    parallelFor(rows.size(), rowAlignment, pacer, [&](std::size_t begin, std::size_t end) {
        for (int j = 0; j < points.columns; ++j)
            for (std::size_t i = begin; i < end; ++i)
                m_values[i * m_columns + j] = components::centered(points, rows[i], j, mean[j]);
    });
}

Vector SampledCovariance::times(const Vector& vector) const {
    const std::size_t rows = m_values.size() / m_columns, grain = components::rowsPerPart(m_columns);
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
