#include "app/cli/command.h"

#include "app/cli/clustering_report.h"
#include "app/cli/label_outputs.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "app/runs/cluster_names.h"
#include "app/scenes/predictor.h"
#include "compute/core/text.h"

namespace lloyd::cli {
namespace {

Report reportOf(const Table& table, const Method& method, const FittedModel& model, const Prediction& prediction,
                const Backend& backend, Pacer& pacer) {
    std::vector<double> sizes = prediction.partition.sizes(pacer);
    const double noise = sizes.back();
    sizes.pop_back(); // The last entry counts the noise.
    const std::vector<double> centroids = table.features.toUser(model.centroids);

    Report report;
    report.json = {{"n", static_cast<qint64>(table.source.rows)},
                   {"k", static_cast<qint64>(sizes.size())},
                   {"method", QString::fromStdString(method.id)},
                   {"noise", noise},
                   {"backend", QString::fromStdString(backend.name())},
                   {"device", QString::fromStdString(backend.deviceName())},
                   {"sizes", jsonArray(sizes)}};
    if (method.hasCenters) report.json["centroids"] = jsonRows(centroids, table.features.userColumns());
    addTableKeys(report.json, table);
    report.text = "Labelled " + shapeOf(table) + " with " + counted(sizes.size(), "cluster") + ". Each row takes " +
                  method.predictionRule + ".\n";
    addStreamed(report, prediction.streamed);
    report.text += centroidTable(table, model.centroids, sizes) + noiseLine(noise);
    return report;
}

class PredictCommand : public Command {
public:
    std::string name() const override { return "predict"; }
    std::string summary() const override { return "Label the rows of a table with a saved scene's clusters"; }

    std::vector<Option> options() override {
        return m_table.before(
            m_outputs.before(
                {{"--model", "SCENE", "A scene from cluster --save or the window", setText(m_scene), true},
                 {"--data", "FILE", "Where the scene's own data is now. DBSCAN, HDBSCAN and hierarchies need it",
                  setText(m_data)}}),
            TableInput::Columns::Given);
    }

    Report run(Context& context) override {
        const QString scenePath = QString::fromStdString(m_scene);
        Scene scene = readScene(scenePath);
        DataFile* training = fileOf(scene.setup.recipe);
        const std::vector inputs{m_table.path(), m_scene, m_data, training ? training->path.toStdString() : ""};
        if (training && !m_data.empty()) training->path = QString::fromStdString(m_data);
        const Predictor predictor = Predictor::of(scene, scenePath);
        context.openTrace(inputs);
        m_outputs.open(context, inputs);

        context.begin("Reading");
        const Table table =
            readForModel(QString::fromStdString(m_table.path()), predictor.table, m_table.options(), context.pacer());
        context.note(table.notes);
        m_outputs.check(table);
        context.begin("Labelling");
        const Prediction prediction = predictor.label(context.backend(), table.source, context.pacer());
        const std::vector<std::string> names = namesOfClusters(predictor.styles, prediction.partition.clusters);
        m_outputs.write(context, table, prediction.partition, names);
        Report report = reportOf(table, scene.setup.settings.method(), scene.model.value_or(FittedModel()), prediction,
                                 context.backend(), context.pacer());
        addClusterNames(report, names);
        context.commitOutputs();
        return report;
    }

private:
    TableInput m_table;
    LabelOutputs m_outputs;
    std::string m_scene, m_data;
};

} // namespace

std::unique_ptr<Command> makePredictCommand() {
    return std::make_unique<PredictCommand>();
}

} // namespace lloyd::cli
