#pragma once

#include "app/formats/predict_reader.h"
#include "app/scenes/scene.h"

namespace lloyd {

/// All that it takes to label the rows of another table.
struct Predictor {
    TableModel table; ///< For `readForModel`.
    std::function<Prediction(Backend&, const RowSource&, Pacer&)> label;
    ClusterStyles styles = {}; ///< By cluster number.

    /// The predictor of a scene that was read from `path`. Throws an `Error` if the scene has no finished result, or is
    /// of an image. A method without centres needs the rows that it clustered, so `label` runs the scene again.
    static Predictor of(const Scene& scene, const QString& path);

    /// The predictor of a finished run on a table. Its `label` uses the run's own backend.
    static Predictor of(const Run& run);
};

} // namespace lloyd
