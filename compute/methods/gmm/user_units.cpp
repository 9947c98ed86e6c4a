#include "compute/methods/gmm/user_units.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace lloyd::gmm {
namespace {

/// How a matrix is written out: as its lower triangle, as a symmetric square, or transposed into a square's upper half.
enum class Layout { Triangle, Symmetric, Upper };

std::vector<double> flattened(const Components& components, std::vector<double> Spread::* member, Layout layout,
                              int exponent) {
    std::vector<double> flat;
    const int columns = components.columns;
    for (const auto& spread : components.spreads) {
        const std::vector<double>& values = *spread.*member;
        if (spread->isDiagonal || layout == Layout::Triangle) {
            flat.insert(flat.end(), values.begin(),
                        components.kind == Covariance::Spherical ? values.begin() + 1 : values.end());
            continue;
        }
        for (int i = 0; i < columns; ++i)
            for (int j = 0; j < columns; ++j)
                flat.push_back(j >= i                    ? values[triangle(j) + i]
                               : layout == Layout::Upper ? 0
                                                         : values[triangle(i) + j]);
    }
    for (double& value : flat) value = std::ldexp(value, exponent);
    return flat;
}

void requireCount(std::size_t count, std::size_t wanted, const std::string& name) {
    if (count != wanted)
        throw Error("The mixture's " + name + " must be " + counted(wanted, "number") + ", not " + grouped(count) +
                    ".");
}

/// Allows for the rounding of a matrix that was computed in float32.
bool isSymmetric(std::span<const double> square, std::size_t columns) {
    const auto size = [&](std::size_t i) { return std::sqrt(std::abs(square[i * (columns + 1)])); };
    for (std::size_t i = 0; i < columns; ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (std::abs(square[i * columns + j] - square[j * columns + i]) > 1e-5 * size(i) * size(j)) return false;
    return true;
}

Error refusedMatrix(std::size_t index, const std::string& name, const std::string& lacking) {
    return Error("Entry " + grouped(index) + " of the mixture's " + name + " is not " + lacking + ".");
}

void factorizeOrRefuse(std::span<Spread> spreads, const std::string& name, Pacer& pacer) {
    factorize(spreads, pacer);
    if (const auto bad = std::ranges::find(spreads, false, &Spread::isPositive); bad != spreads.end())
        throw refusedMatrix(bad - spreads.begin(), name, "positive definite");
}

/// Returns the matrices times 2 to the `exponent`, factorized. Errors call them by `name`.
std::vector<Spread> readMatrices(std::span<const double> flat, const std::string& name, Layout layout, Covariance kind,
                                 std::size_t k, std::size_t columns, int exponent, Pacer& pacer) {
    const std::size_t count = kind == Covariance::Tied ? 1 : k;
    const bool square = hasMatrices(kind) && layout != Layout::Triangle;
    const std::size_t stored = hasMatrices(kind) ? triangle(columns) : columns;
    const std::size_t each = kind == Covariance::Spherical ? 1 : square ? columns * columns : stored;
    requireCount(flat.size(), count * each, name);
    std::vector<Spread> spreads(count, {static_cast<int>(columns), !hasMatrices(kind)});
    for (std::size_t index = 0; index < count; ++index) {
        const std::span<const double> own = flat.subspan(index * each, each);
        if (square && !isSymmetric(own, columns)) throw refusedMatrix(index, name, "symmetric");
        std::vector<double>& values = spreads[index].covariance;
        for (std::size_t i = 0; i < columns && square; ++i)
            values.insert(values.end(), &own[i * columns], &own[i * columns + i] + 1);
        for (std::size_t i = 0; i < stored && !square; ++i) values.push_back(own[i % each]);
        for (double& value : values) value = std::ldexp(value, exponent);
    }
    factorizeOrRefuse(spreads, name, pacer);
    return spreads;
}

Spreads readSpreads(std::span<const double> flat, Layout layout, Covariance kind, std::size_t k, const PointsInfo& info,
                    Pacer& pacer) {
    return shared(readMatrices(flat, "covariances", layout, kind, k, info.columns, 2 * info.units.exponent, pacer));
}

} // namespace

double likelihoodShift(const PointsInfo& info) {
    return static_cast<double>(info.columns) * info.units.exponent * std::numbers::ln2;
}

ModelArrays arraysOf(const Components& components, const Units& units) {
    std::vector<double> remainders = components.means;
    for (double& mean : remainders) mean = std::ldexp(mean - static_cast<float>(mean), -units.exponent);
    return {{"weights", components.weights},
            {"covariances", flattened(components, &Spread::covariance, Layout::Triangle, -2 * units.exponent)},
            {"mean_remainders", std::move(remainders)}};
}

Components componentsFrom(Covariance kind, std::span<const float> centers, const ModelArrays& arrays,
                          const PointsInfo& info, Pacer& pacer) {
    const auto array = [&](const std::string& name) -> const std::vector<double>& {
        if (!arrays.contains(name)) throw Error("The mixture's " + name + " are missing from the model.");
        return arrays.at(name);
    };
    const std::size_t k = centers.size() / info.columns;
    std::vector<double> means = array("mean_remainders");
    requireCount(means.size(), centers.size(), "mean_remainders");
    for (std::size_t i = 0; i < means.size(); ++i) {
        const double remainder = std::ldexp(means[i], info.units.exponent);
        if (!(std::abs(remainder) <= std::abs(centers[i]) + 1))
            throw Error("The mixture's mean_remainders are too large for its centroids.");
        means[i] = centers[i] + remainder;
    }
    return {kind, static_cast<int>(info.columns), weightsFrom(array("weights"), k), std::move(means),
            readSpreads(array("covariances"), Layout::Triangle, kind, k, info, pacer)};
}

MixtureModel publicModel(const Components& components, const Units& units) {
    std::vector<double> means = components.means;
    for (std::size_t i = 0; i < means.size(); ++i)
        means[i] = units.shift[i % components.columns] + std::ldexp(means[i], -units.exponent);
    return {components.kind, components.weights, std::move(means),
            flattened(components, &Spread::covariance, Layout::Symmetric, -2 * units.exponent), units};
}

std::vector<double> precisionFactors(const Components& components, const Units& units) {
    return flattened(components, &Spread::whitening, Layout::Upper, units.exponent);
}

Components componentsFrom(const MixtureModel& model, const PointsInfo& info, Pacer& pacer) {
    const std::size_t k = model.weights.size();
    if (k < 1 || k > maxClusters) throw Error("A mixture must have from 1 to " + grouped(maxClusters) + " weights.");
    requireCount(model.means.size(), k * info.columns, "means");
    return {model.covariance, static_cast<int>(info.columns), weightsFrom(model.weights, k),
            meansFrom(model.means, info, pacer), spreadsFrom(model.covariances, model.covariance, k, info, pacer)};
}

std::vector<double> meansFrom(std::span<const double> means, const PointsInfo& info, Pacer& pacer) {
    info.fromUser(means, pacer); // This call throws for a mean that is not finite or is too far away.
    std::vector<double> scaled(means.size());
    for (std::size_t i = 0; i < means.size(); ++i)
        scaled[i] = std::ldexp(means[i] - info.units.shift[i % info.columns], info.units.exponent);
    return scaled;
}

std::vector<double> weightsFrom(std::vector<double> weights, std::size_t k) {
    requireCount(weights.size(), k, "weights");
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!(std::abs(total - 1) <= 1e-6) || std::ranges::min(weights) < 0)
        throw Error("The mixture's weights must not be negative, and must add up to 1.");
    for (double& weight : weights) weight = std::max(weight, std::numeric_limits<double>::min());
    return weights;
}

Spreads spreadsFrom(std::span<const double> covariances, Covariance kind, std::size_t k, const PointsInfo& info,
                    Pacer& pacer) {
    return readSpreads(covariances, Layout::Symmetric, kind, k, info, pacer);
}

Spreads spreadsFromPrecisions(std::span<const double> precisions, Covariance kind, std::size_t k,
                              const PointsInfo& info, Pacer& pacer) {
    const std::string name = "first precisions (precisions_init)";
    std::vector<Spread> spreads = inversesOf(
        readMatrices(precisions, name, Layout::Symmetric, kind, k, info.columns, -2 * info.units.exponent, pacer),
        pacer);
    factorizeOrRefuse(spreads, name, pacer);
    return shared(std::move(spreads));
}

} // namespace lloyd::gmm
