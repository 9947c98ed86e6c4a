#include "app/cli/command.h"

#include "app/cli/clustering_options.h"
#include "app/cli/clustering_report.h"
#include "app/cli/label_outputs.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "app/formats/text/table_export.h"
#include "app/scenes/scene.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/run_memory.h"

namespace lloyd::cli {
namespace {

class ClusterCommand : public Command {
public:
    std::string name() const override { return "cluster"; }
    std::string summary() const override { return "Cluster the rows of a table"; }

    std::vector<Option> options() override {
        return m_clustering.forTableAfter(m_table.before(m_outputs.before(
            {{"--centroids", "OUT", "Write the centroids as a table that --init reads", setText(m_centroids)},
             {"--save", "SCENE", "Write a scene for the window, replay and predict", setText(m_scene)}})));
    }

    Report run(Context& context) override {
        m_clustering.check();
        const std::vector inputs{m_table.path(), m_clustering.startFile()};
        context.openTrace(inputs);
        m_outputs.open(context, inputs);
        OutputFile* centroidsFile = context.openOutputIfNamed(m_centroids, OutputKind::Numbers, inputs);
        OutputFile* sceneFile = context.openOutputIfNamed(m_scene, OutputKind::Scene, inputs);

        Pacer& pacer = context.pacer();
        const TableInput::Loaded input =
            m_table.load(context, m_outputs.needCells() ? TableInput::Cells::Keep : TableInput::Cells::Free);
        const Table& table = input.table;
        m_outputs.check(table);
        const PointsInfo& info = input.dataset->info();
        requireRunMemory(info, m_clustering.k(), context.onGpu());
        Plan plan = m_clustering.plan(context, table.centroidNames(), 1);
        plan.start = table.features.fromUser(plan.start);
        m_clustering.setTableEffort(plan, info);
        const auto points = context.backend().load(input.dataset, pacer);
        const Clustering clustering = cluster(*points, plan, pacer);
        context.note(clustering.notes);
        const Model model{info.toUser(clustering.centroids->values), info.units};

        OuterTimings timings{.read = input.readMilliseconds};
        Stopwatch watch(pacer);
        const Labels labels = m_outputs.needLabels() ? clustering.assignment->rowLabels(pacer) : Labels();
        timings.download = watch.lap();
        m_outputs.write(context, table, labels);
        if (centroidsFile)
            context.note(exportCentroids(*centroidsFile, tableFormatOf(QString::fromStdString(m_centroids)), table,
                                         model.centroids, pacer));
        if (sceneFile)
            sceneFile->write(encodeScene(sceneOf(plan, model, table), QString::fromStdString(m_scene), pacer));
        context.commitOutputs();
        timings.write = watch.lap();

        Report report = reportOf(clustering, info.rows, info, context.backend(), timings, &table);
        addStreamed(report, points->streamed());
        report.json["restarts"] = plan.restarts;
        report.json["refine"] = plan.refine;
        addTableKeys(report.json, table);
        report.text = counted(clustering.sizes.size(), "cluster") + " in " + shapeOf(table) + ".\n" + report.text +
                      centroidTable(table, model.centroids, clustering.sizes);
        return report;
    }

private:
    Scene sceneOf(const Plan& plan, const Model& model, const Table& table) const {
        const TableFile file{{QString::fromStdString(m_table.path())}, m_table.options().withDecisionsOf(table)};
        Scene scene{Setup::atEndOf(file, plan)};
        scene.setup.settings.breaths = plan.breaths;
        scene.model = model;
        scene.columns = ModelColumns::of(table);
        return scene;
    }

    TableInput m_table;
    LabelOutputs m_outputs;
    std::string m_centroids, m_scene;
    ClusteringOptions m_clustering;
};

} // namespace

std::unique_ptr<Command> makeClusterCommand() {
    return std::make_unique<ClusterCommand>();
}

} // namespace lloyd::cli
