#include "compute/cluster/prediction.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/intake/load_rows.h"

namespace lloyd {
namespace {

std::unique_ptr<Points> loadIn(const Units& units, RowSource source, Backend& backend, Pacer& pacer) {
    source.units = units;
    return loadRows(backend, source, pacer).points;
}

} // namespace

FittedModel modelOf(const Clusters& clusters, const PointsInfo& info) {
    return {info.toUser(clusters.centers), info.units, clusters.modelArrays(info)};
}

void checkCentroids(const FittedModel& model) {
    const std::size_t columns = model.units.shift.size();
    const std::size_t k = columns == 0 ? 0 : model.centroids.size() / columns;
    if (k == 0 || k > maxClusters || k * columns != model.centroids.size())
        throw Error("The model's centroids must be from 1 to " + grouped(maxClusters) + " whole rows.");
}

Prediction predictLabels(Backend& backend, RowSource source, const Settings& settings, const FittedModel& model,
                         Pacer& pacer) {
    checkCentroids(model);
    return predictLabels(*loadIn(model.units, std::move(source), backend, pacer), settings, model, pacer);
}

Prediction predictLabels(const Points& points, const Settings& settings, const FittedModel& model, Pacer& pacer) {
    const PointsInfo& info = points.info();
    const auto clusters =
        settings.method().predictor(settings, info.fromUser(model.centroids, pacer), model.arrays, info);
    return {clusters->result(points, pacer), points.streamed()};
}

Prediction predictLabels(Backend& backend, RowSource source, const Clusters& clusters, const Points& own,
                         Pacer& pacer) {
    const auto fresh = loadIn(own.info().units, std::move(source), backend, pacer);
    return {clusters.labelNewRows(own, *fresh, pacer), fresh->streamed()};
}

} // namespace lloyd
