#include "compute/methods/gmm/mixture.h"

#include "compute/backend/row_sample.h"
#include "compute/core/limits.h"
#include "compute/methods/gmm/cpu/host_pass.h"
#include "compute/methods/gmm/passes.h"
#include "compute/methods/gmm/user_units.h"

#include <numeric>

namespace lloyd::gmm {
namespace {

void placeLabels(const Components& components, int blendLevels, const Points& points,
                 std::unique_ptr<BackendLabels>& labels, Pacer& pacer) {
    const int k = components.count(), count = blendLevels > 0 ? k * k * blendLevels : k;
    if (!labels || labels->count() != count) labels = points.makeLabels(count);
    Passes(points).run(components.densities(Moments::None, pacer), pacer, labels.get(), {.blendLevels = blendLevels});
}

Labels placedLabels(const Clusters& clusters, const Points& points, Pacer& pacer) {
    std::unique_ptr<BackendLabels> labels;
    clusters.place(points, labels, pacer);
    return labels->rowLabels(pacer);
}

} // namespace

Mixture::Mixture(Components parameters, std::vector<int> componentIds) : components(std::move(parameters)) {
    centers.assign(components.means.begin(), components.means.end());
    ids = std::move(componentIds);
    if (ids.empty()) {
        ids.resize(components.count());
        std::iota(ids.begin(), ids.end(), 0);
    }
    m_blend.mixture = this;
}

int Mixture::blendLevels() const {
    const int levels = std::min(12, maxClusters / count() / count());
    return levels > 1 ? levels : 0;
}

Labels Mixture::rowLabels(const Points& points, Pacer& pacer) const {
    return placedLabels(*this, points, pacer);
}

Strengths Mixture::strengths(const Points& points, Pacer& pacer) const {
    Strengths found{"probability", Buffer<float>(points.info().rows)};
    Passes(points).run(components.densities(Moments::None, pacer), pacer, nullptr,
                       {.probabilities = found.values.data()});
    return found;
}

ModelArrays Mixture::modelArrays(const PointsInfo& info) const {
    return arraysOf(components, info.units);
}

Labels Mixture::labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const {
    const RowSample sample(points, rows, pacer);
    Labels labels(rows.size(), count());
    cpu::mixturePass(sample.view(), components.densities(Moments::None, pacer), {labels.view()}, pacer);
    return labels;
}

void Mixture::place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const {
    placeLabels(components, 0, points, labels, pacer);
}

std::size_t Mixture::stateBytes() const {
    const Spread& first = components.spread(0);
    const std::size_t each = sizeof first + (2 * first.covariance.size() + first.precisions.size()) * sizeof(double);
    return components.spreads.size() * each + components.means.size() * sizeof(double);
}

Labels Mixture::Blend::rowLabels(const Points& points, Pacer& pacer) const {
    return placedLabels(*this, points, pacer);
}

void Mixture::Blend::place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const {
    placeLabels(mixture->components, mixture->blendLevels(), points, labels, pacer);
}

} // namespace lloyd::gmm
