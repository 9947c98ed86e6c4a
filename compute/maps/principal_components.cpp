#include "compute/maps/principal_components.h"

#include "compute/core/parallel.h"
#include "compute/data/moments.h"
#include "compute/maps/covariance.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr int mostComponents = 3;
constexpr std::size_t mostSampledRows = 1 << 20;
constexpr std::size_t mostSampledValues = 1 << 24;
constexpr std::size_t valuesPerTask = 1 << 17;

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
    const SampledCovariance covariance(points, mean, rows, pacer);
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
