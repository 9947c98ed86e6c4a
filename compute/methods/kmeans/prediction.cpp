#include "compute/methods/kmeans/prediction.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

namespace lloyd {

Prediction predictLabels(Backend& backend, RowSource source, const Model& model, Pacer& pacer) {
    const std::size_t columns = model.units.shift.size();
    const std::size_t k = columns == 0 ? 0 : model.centroids.size() / columns;
    if (k == 0 || k > maxClusters || k * columns != model.centroids.size())
        throw Error("The model's centroids must be from 1 to " + grouped(maxClusters) + " whole rows.");
    source.units = model.units;
    const auto points = backend.load(std::make_shared<const Dataset>(source, pacer), pacer);
    const auto assignment = points->makeAssignment(static_cast<int>(k));
    assignment->relabel(points->info().fromUser(model.centroids, pacer), pacer);
    return {assignment->rowLabels(pacer), points->streamed()};
}

} // namespace lloyd
