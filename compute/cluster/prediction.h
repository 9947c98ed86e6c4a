#pragma once

#include "compute/cluster/method.h"

namespace lloyd {

struct Prediction {
    Partition partition;
    bool streamed = false; ///< As `Points::streamed`.
};

/// What `predictLabels` needs of a finished run. Nothing for clusters that have no centres.
std::optional<Model> modelOf(const Clusters& clusters, const PointsInfo& info);

/// Labels new rows by a model that `method` fitted. Throws an `Error` if the model or the rows have the wrong shape.
Prediction predictLabels(Backend& backend, RowSource source, const Method& method, const Model& model, Pacer& pacer);

} // namespace lloyd
