#pragma once

#include "app/jobs/file_writer.h"
#include "app/scenes/predictor.h"

namespace lloyd {

/// Writes the result of a run on a table.
///
/// Every run that is passed in must have finished. Its `styles` go by id.
class TableExporter : public FileWriter {
    Q_OBJECT
public:
    using FileWriter::FileWriter;

    /// Writes all rows, or only those of a `selection`.
    void exportRows(const Run& run, const ClusterStyles& styles, const QString& path, const RowSet& selection = {});
    void exportCentroids(const Run& run, const ClusterStyles& styles, const QString& path);

    /// Writes the rows of the table `input` to `path`, each with its cluster in a run or of a saved scene.
    void predict(const Run& run, const ClusterStyles& styles, const QString& input, const QString& path);
    void predict(const QString& scene, BackendChoice backend, const QString& input, const QString& path);

private:
    Writer predictor(std::function<Predictor()> model, BackendChoice backend, const QString& input,
                     const QString& path) const;
};

} // namespace lloyd
