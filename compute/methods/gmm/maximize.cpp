#include "compute/methods/gmm/maximize.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace lloyd::gmm {
namespace {

/// A component with less weight than this is empty. It keeps this much, as in scikit-learn.
constexpr double leastWeight = 10 * std::numeric_limits<double>::epsilon();

/// A covariance before regularization. The mean squares that it was computed from tell the size of its rounding errors.
struct Scatter {
    std::vector<double> covariance, meanSquares;

    void add(const Scatter& other, double weight) {
        covariance.resize(other.covariance.size());
        meanSquares.resize(other.meanSquares.size());
        for (std::size_t i = 0; i < covariance.size(); ++i) covariance[i] += weight * other.covariance[i];
        for (std::size_t i = 0; i < meanSquares.size(); ++i) meanSquares[i] += weight * other.meanSquares[i];
    }
};

/// Moves a component's `mean`, and returns the scatter about it.
Scatter scatterOf(const Statistics& statistics, int c, const Maximization& how, double* mean) {
    const PassShape& shape = statistics.densities.shape;
    const double* moments = statistics.momentsOf(c);
    const double weight = moments[0], *firsts = moments + 1;
    Scatter scatter{{firsts + shape.columns, moments + shape.momentCount()}, std::vector<double>(shape.columns)};
    double* entry = scatter.covariance.data();
    for (int i = 0; i < shape.columns; ++i) {
        const double shift = how.keepsMeans ? 0 : firsts[i] / weight;
        scatter.meanSquares[i] = moments[shape.productAt(i, i)] / weight;
        for (int j = hasMatrices(how.kind) ? 0 : i; j <= i; ++j, ++entry)
            *entry = (*entry - shift * firsts[j]) / weight;
        if (!how.keepsMeans) mean[i] = statistics.densities.origin(c, i) + shift;
    }
    if (how.kind == Covariance::Spherical)
        for (std::vector<double>* values : {&scatter.covariance, &scatter.meanSquares})
            std::ranges::fill(*values, std::accumulate(values->begin(), values->end(), 0.0) / shape.columns);
    return scatter;
}

/// Each variance gains the regularization, or `margin` times its mean square if that is more. The margin covers the
/// rounding errors, so that a singular covariance is positive definite even where the regularization is lost beside it.
std::vector<Spread> spreadsOf(const std::vector<Scatter>& scatters, const Maximization& how, double margin,
                              Pacer& pacer) {
    constexpr double leastVariance = 0x1p-200;
    const auto columns = static_cast<int>(scatters.front().meanSquares.size());
    std::vector<Spread> spreads;
    spreads.reserve(scatters.size());
    for (const Scatter& scatter : scatters) {
        Spread& spread = spreads.emplace_back(Spread{columns, !hasMatrices(how.kind), scatter.covariance});
        for (int j = 0; j < columns; ++j)
            spread.covariance[spread.diagonalAt(j)] +=
                std::max({how.regularization, margin * scatter.meanSquares[j], leastVariance});
    }
    factorize(spreads, pacer);
    return spreads;
}

bool allPositive(const std::vector<Spread>& spreads) {
    return std::ranges::all_of(spreads, &Spread::isPositive);
}

bool suitFloat(const std::vector<Scatter>& scatters, const std::vector<Spread>& spreads) {
    for (std::size_t c = 0; c < spreads.size(); ++c)
        for (int j = 0; j < spreads[c].columns; ++j)
            if (!suitsFloat(scatters[c].meanSquares[j], spreads[c].precisions[j])) return false;
    return true;
}

} // namespace

std::optional<Components> maximize(const Components& before, const Statistics& statistics, const Maximization& how,
                                   Pacer& pacer) {
    const int k = before.count();
    const auto isEmpty = [&](int c) { return statistics.momentsOf(c)[0] < leastWeight; };
    Components after{how.kind, before.columns, std::vector<double>(k), before.means};
    std::vector<Scatter> scatters(k);
    const std::size_t grain = divideUp(1 << 16, statistics.densities.shape.momentCount());
    parallelFor(k, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const auto c = static_cast<int>(index);
            after.weights[c] = statistics.momentsOf(c)[0] + leastWeight;
            if (!isEmpty(c)) scatters[c] = scatterOf(statistics, c, how, &after.means[index * before.columns]);
        }
    });
    after.normalizeWeights();

    const bool tied = how.kind == Covariance::Tied;
    const auto isMissing = [](const Scatter& scatter) { return scatter.covariance.empty(); };
    if (tied || std::ranges::any_of(scatters, isMissing)) {
        Scatter pooled;
        for (int c = 0; c < k; ++c)
            if (!isEmpty(c)) pooled.add(scatters[c], after.weights[c]);
        if (tied) scatters.assign(1, {});
        std::ranges::replace_if(scatters, isMissing, pooled);
    }

    double margin = 0x1p-44;
    std::vector<Spread> spreads = spreadsOf(scatters, how, margin, pacer);
    if (!statistics.densities.inDouble() && !(allPositive(spreads) && suitFloat(scatters, spreads))) return {};
    while (!allPositive(spreads)) {
        margin *= 64;
        if (margin > 64) throw Error("A covariance of the mixture is too large to be computed. Rescale the data.");
        spreads = spreadsOf(scatters, how, margin, pacer);
    }
    after.spreads = shared(std::move(spreads));
    for (int c = 0; c < k && !tied && !statistics.densities.shape.hard; ++c)
        if (isEmpty(c)) after.spreads[c] = before.spreads[c];
    return after;
}

} // namespace lloyd::gmm
