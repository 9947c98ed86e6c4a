#include "compute/maps/principal_components.h"

#include "compute/backend/backend.h"
#include "compute/maps/component_loops.h"
#include "compute/maps/covariance.h"

#ifdef LLOYD_WITH_CUDA
#include "compute/maps/cuda/component_passes.h"
#endif

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

using namespace components;

constexpr std::size_t mostSampledRows = 1 << 20;
constexpr std::size_t mostSampledValues = 1 << 24;

std::size_t sampledRowsOf(const PointsInfo& info) {
    return std::min({info.rows, mostSampledRows, mostSampledValues / info.columns});
}

/// Makes the first of the largest entries positive. Standardized columns often tie, and rounding must not decide.
void fixSign(Vector& direction) {
    const auto size = [](double entry) { return std::abs(entry); };
    const double largest = size(std::ranges::max(direction, {}, size));
    if (*std::ranges::find_if(direction, [&](double entry) { return size(entry) >= largest * (1 - 1e-5); }) < 0)
        for (double& entry : direction) entry = -entry;
}

PrincipalComponents componentsBy(ComponentPasses& passes, const PointsInfo& info) {
    const auto weight = static_cast<double>(info.totalWeight);
    const auto toUser = [&](double length) { return std::ldexp(length, -info.units.exponent); };

    PrincipalComponents result;
    Vector mean;
    const Vector sums = passes.columnSums();
    for (std::size_t j = 0, stretches = sums.size() / info.columns; j < info.columns; ++j) {
        const std::span own = std::span(sums).subspan(j * stretches, stretches);
        mean.push_back(std::accumulate(own.begin(), own.end(), 0.0) / weight);
        result.mean.push_back(info.units.shift[j] + toUser(mean.back()));
    }

    result.sampled = sampledRowsOf(info) < info.rows;
    const auto columns = static_cast<int>(info.columns);
    std::vector<Vector> directions =
        leadingEigenvectors(passes.covariance(mean, evenSample(info.rows, sampledRowsOf(info))), columns,
                            std::min(mostComponents, columns));
    std::vector<Axes> axes(info.columns);
    for (std::size_t c = 0; c < directions.size(); ++c) {
        fixSign(directions[c]);
        for (std::size_t j = 0; j < info.columns; ++j) {
            axes[j].mean = mean[j];
            axes[j].directions[c] = directions[c][j];
        }
    }

    const std::vector<Spread> parts = passes.spreads(axes);
    const double total = info.meanVariance * static_cast<double>(info.columns) * weight;
    for (std::size_t c = 0; c < directions.size(); ++c) {
        Spread spread;
        for (std::size_t i = c; i < parts.size(); i += mostComponents) spread.add(parts[i]);
        const double share = total > 0 ? std::min(1.0, spread.squares / total) : 0;
        result.components.push_back({std::move(directions[c]), share, toUser(spread.low), toUser(spread.high)});
    }
    std::ranges::stable_sort(result.components, std::greater(), &PrincipalComponent::share);
    return result;
}

} // namespace

PrincipalComponents principalComponents(const Dataset& dataset, Pacer& pacer) {
    return componentsBy(*cpu::makeComponentPasses(dataset.view(), pacer), dataset.info());
}

PrincipalComponents principalComponents(const Points& points, Pacer& pacer) {
    const PointsInfo& info = points.info();
    const PointsView* onHost = points.onHost();
#ifdef LLOYD_WITH_CUDA
    if (cuda::PointStore* store = points.onDevice()) {
        PrincipalComponents found;
        const auto find = [&] { found = componentsBy(*cuda::makeComponentPasses(*store, pacer), info); };
        if (store->context->memory().canSpare(cuda::componentBytes(info, sampledRowsOf(info))) &&
            store->tryOnDevice(find))
            return found;
        onHost = &store->onHost();
    }
#endif
    return componentsBy(*cpu::makeComponentPasses(*onHost, pacer), info);
}

} // namespace lloyd
