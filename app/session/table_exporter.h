#pragma once

#include "app/session/engine.h"
#include "app/session/run.h"
#include "app/session/task.h"
#include "app/tables/predict_reader.h"

namespace lloyd {

class OutputFile;

/// Writes the result of a run on a table's file, on the worker and one file at a time. A file appears whole or not at
/// all, and never in the place of an input. Failures go to the engine's `failed`.
///
/// Each run must have finished. Its clusters are numbered by their order, as on the command line.
class TableExporter : public Task {
    Q_OBJECT
public:
    explicit TableExporter(Engine& engine);

    void exportRows(const Run& run, const QString& path);
    void exportCentroids(const Run& run, const QString& path);

    /// Writes the rows of the table `input` to `path`, each with its nearest cluster of a run or of a saved scene.
    void predict(const Run& run, const QString& input, const QString& path);
    void predict(const QString& scene, BackendChoice backend, const QString& input, const QString& path);

    std::optional<Activity> activity() const override;
    bool writing() const override { return m_lane.busy(); }
    void cancel() override;

Q_SIGNALS:
    void saved(const QString& path, qint64 bytes);
    void noted(const QString& message);

private:
    /// Returns sentences that the user should see.
    using Writer = std::function<std::vector<std::string>(OutputFile&, Pacer&)>;

    Writer predictor(std::function<TableModel()> model, BackendChoice backend, const QString& input) const;
    void write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes);

    Engine* m_engine;
    QString m_name;
    Lane m_lane;
};

} // namespace lloyd
