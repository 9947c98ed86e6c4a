#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

struct Prediction {
    Labels labels;
    bool streamed = false; ///< As `Points::streamed`.
};

/// The nearest of the model's centroids to each row. Throws an `Error` if the model or the rows have the wrong shape.
Prediction predictLabels(Backend& backend, RowSource source, const Model& model, Pacer& pacer);

} // namespace lloyd
