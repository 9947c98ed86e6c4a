#include "compute/maps/principal_components.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/data/moments.h"
#include "compute/maps/eigenvectors.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace lloyd {
namespace {

constexpr int mostComponents = 3;
constexpr std::size_t mostSampledRows = 1 << 20;
constexpr std::size_t mostSampledValues = 1 << 24;
constexpr std::size_t valuesPerTask = 1 << 17;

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

/// The covariance of a sample, up to a factor. The matrix could take 2 GB, so only its products are computed.
class Covariance {
public:
    /// Takes one row at random from each of `rows` equal stretches of the points.
    Covariance(const PointsView& points, std::span<const double> mean, std::size_t rows, Pacer& pacer)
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

    Vector times(const Vector& vector) const {
        const std::size_t rows = m_values.size() / m_columns, grain = 2 * valuesPerTask / m_columns;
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

private:
    std::size_t m_columns;
    Buffer<float> m_values; ///< The centred rows, row-major, each times the square root of its weight.
    Pacer& m_pacer;
};

/// The weighted sum of squares and the range of the scores along one direction, in the engine's units.
struct Spread {
    double squares = 0;
    double low = INFINITY, high = -INFINITY;

    void add(const Spread& other) {
        squares += other.squares;
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

Spread spreadAlong(const Vector& direction, const PointsView& points, std::span<const double> mean, Pacer& pacer) {
    const std::size_t grain = std::clamp<std::size_t>(valuesPerTask / mean.size(), 4 * rowAlignment, 2048);
    std::vector<Spread> parts(divideUp(points.rows, grain));
    parallelFor(points.rows, grain, pacer, [&](std::size_t begin, std::size_t end) {
        Vector scores(end - begin);
        for (int j = 0; j < points.columns; ++j) {
            const float* values = points.column(j) + begin;
            const double center = mean[j], factor = direction[j];
            for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += (values[i] - center) * factor;
        }
        Spread part;
        for (std::size_t i = 0; i < scores.size(); ++i)
            part.add({scores[i] * scores[i] * points.weight(begin + i), scores[i], scores[i]});
        parts[begin / grain] = part;
    });
    Spread whole;
    for (const Spread& part : parts) whole.add(part);
    return whole;
}

/// Makes the first of the largest entries positive. Standardized columns often tie, and rounding must not decide.
void fixSign(Vector& direction) {
    const auto size = [](double entry) { return std::abs(entry); };
    const double largest = size(std::ranges::max(direction, {}, size));
    if (*std::ranges::find_if(direction, [&](double entry) { return size(entry) >= largest * (1 - 1e-5); }) < 0)
        for (double& entry : direction) entry = -entry;
}

} // namespace

PrincipalComponents principalComponents(const Dataset& dataset, Pacer& pacer) {
    const PointsInfo& info = dataset.info();
    const PointsView points = dataset.view();
    const auto weight = static_cast<double>(info.totalWeight);
    const auto toUser = [&](double length) { return std::ldexp(length, -info.units.exponent); };

    PrincipalComponents result;
    Vector mean;
    for (const ColumnMoments& column : measureMoments(points, pacer)) {
        result.mean.push_back(info.units.shift[mean.size()] + toUser(column.sum / weight));
        mean.push_back(column.sum / weight);
    }

    const std::size_t rows = std::min({info.rows, mostSampledRows, mostSampledValues / info.columns});
    result.sampled = rows < info.rows;
    const Covariance covariance(points, mean, rows, pacer);
    const auto times = [&](const Vector& vector) { return covariance.times(vector); };

    const double total = info.meanVariance * static_cast<double>(info.columns) * weight;
    for (Vector& direction : leadingEigenvectors(times, points.columns, std::min(mostComponents, points.columns))) {
        fixSign(direction);
        const Spread spread = spreadAlong(direction, points, mean, pacer);
        const double share = total > 0 ? std::min(1.0, spread.squares / total) : 0;
        result.components.push_back({std::move(direction), share, toUser(spread.low), toUser(spread.high)});
    }
    std::ranges::stable_sort(result.components, std::greater(), &PrincipalComponent::share);
    return result;
}

} // namespace lloyd
