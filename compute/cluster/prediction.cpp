#include "compute/cluster/prediction.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

namespace lloyd {

std::optional<Model> modelOf(const Clusters& clusters, const PointsInfo& info) {
    if (clusters.centers.empty()) return std::nullopt;
    return Model{info.toUser(clusters.centers), info.units};
}

Prediction predictLabels(Backend& backend, RowSource source, const Method& method, const Model& model, Pacer& pacer) {
    const std::size_t columns = model.units.shift.size();
    const std::size_t k = columns == 0 ? 0 : model.centroids.size() / columns;
    if (k == 0 || k > maxClusters || k * columns != model.centroids.size())
        throw Error("The model's centroids must be from 1 to " + grouped(maxClusters) + " whole rows.");
    source.units = model.units;
    const auto points = backend.load(std::make_shared<const Dataset>(source, pacer), pacer);
    const auto clusters = method.predictor(points->info().fromUser(model.centroids, pacer), points->info());
    return {clusters->partition(*points, pacer), points->streamed()};
}

} // namespace lloyd
