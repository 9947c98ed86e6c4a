#include "compute/methods/gmm/spread.h"

#include "compute/core/parallel.h"
#include "compute/methods/gmm/logarithm.h"
#include "compute/methods/gmm/rules/pass.h"

#include <algorithm>
#include <cmath>

namespace lloyd::gmm {
namespace {

constexpr std::size_t operationsPerGrain = 100'000;

double dotProduct(const double* a, const double* b, int count) {
    constexpr int ways = 8;
    double sums[ways] = {}, sum = 0;
    int i = 0;
    for (; i + ways <= count; i += ways)
        for (int way = 0; way < ways; ++way) sums[way] += a[i + way] * b[i + way];
    for (; i < count; ++i) sum += a[i] * b[i];
    for (int way = 0; way < ways && count >= ways; ++way) sum += sums[way];
    return sum;
}

/// Computes row `i` of the Cholesky `factor` and of its inverse, from the rows above.
void factorizeRow(Spread& spread, std::vector<double>& factor, int i) {
    const int before = spread.isDiagonal ? 0 : i;
    const std::size_t start = spread.diagonalAt(i) - before;
    double *row = &factor[start], *inverse = &spread.whitening[start];
    for (int j = 0; j < before; ++j)
        row[j] = (spread.covariance[start + j] - dotProduct(row, &factor[triangle(j)], j)) / factor[triangle(j) + j];
    const double pivot = spread.variance(i) - dotProduct(row, row, before);
    spread.isPositive = std::isnormal(pivot) && pivot > 0;
    if (!spread.isPositive) return;
    row[before] = std::sqrt(pivot);
    inverse[before] = 1 / row[before];
    for (int j = 0; j < before; ++j) {
        const double weight = row[j] * inverse[before], *above = &spread.whitening[triangle(j)];
        for (int m = 0; m <= j; ++m) inverse[m] -= weight * above[m];
    }
    for (int m = 0; m <= before; ++m) spread.precisions[i - before + m] += inverse[m] * inverse[m];
    spread.logDeterminant -= logarithm(row[before]);
}

} // namespace

std::size_t Spread::diagonalAt(int column) const {
    return isDiagonal ? column : triangle(column) + column;
}

void factorize(std::span<Spread> spreads, Pacer& pacer) {
    const int columns = spreads.front().columns;
    // A large matrix takes seconds, so all of them advance a few rows at a time, with polls between.
    constexpr std::size_t mostAtOnce = 4'000'000;
    const std::size_t perRow = 40 + (spreads.front().isDiagonal ? 0 : triangle(columns));
    const int stride = static_cast<int>(std::min<std::size_t>(columns, divideUp(mostAtOnce, perRow)));
    std::vector<std::vector<double>> factors(spreads.size());
    for (int first = 0; first < columns; first += stride) {
        const int last = std::min(columns, first + stride);
        const auto advance = [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                Spread& spread = spreads[index];
                if (first == 0) {
                    spread.whitening.assign(spread.covariance.size(), 0);
                    spread.precisions.assign(columns, 0);
                    spread.logDeterminant = 0;
                    spread.isPositive = true;
                    factors[index].resize(spread.covariance.size());
                }
                for (int i = first; i < last && spread.isPositive; ++i) factorizeRow(spread, factors[index], i);
            }
        };
        parallelFor(spreads.size(), divideUp(operationsPerGrain, stride * perRow), pacer, advance);
    }
}

std::vector<Spread> inversesOf(std::span<const Spread> spreads, Pacer& pacer) {
    const int columns = spreads.front().columns;
    std::vector<Spread> inverses;
    for (const Spread& spread : spreads)
        inverses.push_back({columns, spread.isDiagonal,
                            spread.isDiagonal ? spread.precisions : std::vector<double>(triangle(columns))});
    if (spreads.front().isDiagonal) return inverses;
    // The inverse is Wᵀ W for the whitening W. An item is one row of one matrix.
    const auto multiply = [&](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item < end; ++item) {
            const auto i = static_cast<int>(item % columns);
            double* row = &inverses[item / columns].covariance[triangle(i)];
            for (int m = i; m < columns; ++m) {
                const double* whitening = &spreads[item / columns].whitening[triangle(m)];
                for (int j = 0; j <= i; ++j) row[j] += whitening[i] * whitening[j];
            }
        }
    };
    parallelFor(spreads.size() * columns, divideUp(operationsPerGrain, triangle(columns)), pacer, multiply);
    return inverses;
}

Spreads shared(std::vector<Spread> spreads) {
    Spreads all;
    all.reserve(spreads.size());
    for (Spread& spread : spreads) all.push_back(std::make_shared<const Spread>(std::move(spread)));
    return all;
}

} // namespace lloyd::gmm
