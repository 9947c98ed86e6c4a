#include "app/cli/command.h"

#include "app/cli/clustering_report.h"
#include "app/cli/label_outputs.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "app/scenes/scene.h"
#include "compute/cluster/prediction.h"
#include "compute/core/text.h"

namespace lloyd::cli {
namespace {

Report reportOf(const Table& table, const Model& model, const Prediction& prediction, const Backend& backend,
                Pacer& pacer) {
    std::vector<double> sizes = prediction.partition.sizes(pacer);
    const double noise = sizes.back();
    sizes.pop_back(); // The last entry counts the noise.
    const std::vector<double> centroids = table.features.toUser(model.centroids);

    Report report;
    report.json = {{"n", static_cast<qint64>(table.source.rows)},
                   {"k", static_cast<qint64>(sizes.size())},
                   {"noise", noise},
                   {"backend", QString::fromStdString(backend.name())},
                   {"device", QString::fromStdString(backend.deviceName())},
                   {"centroids", jsonRows(centroids, table.features.userColumns())},
                   {"sizes", jsonArray(sizes)}};
    addTableKeys(report.json, table);
    report.text = "Labelled " + shapeOf(table) + " with the nearest of " + counted(sizes.size(), "centroid") + ".\n";
    addStreamed(report, prediction.streamed);
    report.text += centroidTable(table, model.centroids, sizes);
    return report;
}

class PredictCommand : public Command {
public:
    std::string name() const override { return "predict"; }
    std::string summary() const override { return "Label the rows of a table with a saved scene's clusters"; }

    std::vector<Option> options() override {
        return m_table.before(m_outputs.before({{"--model", "SCENE", "A scene from cluster --save or the window",
                                                 setText(m_scene), true}}),
                              TableInput::Columns::Given);
    }

    Report run(Context& context) override {
        const QString scenePath = QString::fromStdString(m_scene);
        const Scene scene = readScene(scenePath);
        const TableModel model = tableModelOf(scene, scenePath);
        const DataFile* training = fileOf(scene.setup.recipe);
        const std::vector inputs{m_table.path(), m_scene, training ? training->path.toStdString() : ""};
        context.openTrace(inputs);
        m_outputs.open(context, inputs);

        context.begin("Reading");
        const Table table =
            readForModel(QString::fromStdString(m_table.path()), model, m_table.options(), context.pacer());
        context.note(table.notes);
        m_outputs.check(table);
        context.begin("Labelling");
        const Prediction prediction =
            predictLabels(context.backend(), table.source, *model.method, model.model, context.pacer());
        m_outputs.write(context, table, prediction.partition);
        Report report = reportOf(table, model.model, prediction, context.backend(), context.pacer());
        context.commitOutputs();
        return report;
    }

private:
    TableInput m_table;
    LabelOutputs m_outputs;
    std::string m_scene;
};

} // namespace

std::unique_ptr<Command> makePredictCommand() {
    return std::make_unique<PredictCommand>();
}

} // namespace lloyd::cli
