#pragma once

#include "compute/cluster/method.h"

namespace lloyd {

/// What a scene keeps of a finished run. For a method without centres that is the units alone.
struct FittedModel {
    std::vector<double> centroids; ///< Row-major, in the user's units.
    Units units;
    ModelArrays arrays = {};
};

FittedModel modelOf(const Clusters& clusters, const PointsInfo& info);

struct Prediction {
    Partition partition;
    bool streamed = false; ///< As `Points::streamed`.
};

/// Labels new rows by a model with centres. Throws an `Error` if the model or the rows have the wrong shape.
Prediction predictLabels(Backend& backend, RowSource source, const Settings& settings, const FittedModel& model,
                         Pacer& pacer);

/// The same for rows that were loaded in the units of a model that has passed `checkCentroids`.
Prediction predictLabels(const Points& points, const Settings& settings, const FittedModel& model, Pacer& pacer);

/// Throws an `Error` unless the model's centroids are whole rows, and not too many.
void checkCentroids(const FittedModel& model);

/// Labels new rows by the `clusters` of the points `own`, which must be on `backend`.
Prediction predictLabels(Backend& backend, RowSource source, const Clusters& clusters, const Points& own, Pacer& pacer);

} // namespace lloyd
