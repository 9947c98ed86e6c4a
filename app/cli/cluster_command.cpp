#include "app/cli/command.h"

#include "app/cli/clustering_report.h"
#include "app/cli/label_outputs.h"
#include "app/cli/map_options.h"
#include "app/cli/report_outputs.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "app/formats/text/table_export.h"
#include "app/scenes/scene.h"
#include "app/scenes/settings_json.h"
#include "app/tables/directions.h"
#include "compute/cluster/prediction.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/registry.h"

namespace lloyd::cli {
namespace {

class ClusterCommand : public Command {
public:
    std::string name() const override { return "cluster"; }
    std::string summary() const override { return "Cluster the rows of a table"; }

    std::vector<Option> options() override {
        return m_clustering.around(m_table.before(m_outputs.before(m_onMap.after(m_reports.after(
            {{"--centroids", "OUT", "Write the centroids as a table that --init reads", setText(m_centroids)},
             {"--save", "SCENE", "Write a scene for the window, replay and predict", setText(m_scene)}})))));
    }

    Report run(Context& context) override {
        const std::optional<MapSettings> map = m_onMap.settings(context, m_clustering);
        Settings settings = m_clustering.settings(context);
        const Method& method = settings.method();
        if (!m_centroids.empty() && !method.hasCenters)
            throw UsageError("--centroids cannot go with --method " + method.id + ", whose clusters have none.");
        if (map && !(m_centroids + m_clustering.startFile()).empty())
            throw UsageError(std::string(m_centroids.empty() ? "--init FILE" : "--centroids") +
                             " cannot go with --on-map, since centres on a map are not in the table's units.");
        const std::vector inputs{m_table.path(), m_clustering.startFile()};
        context.openTrace(inputs);
        m_outputs.open(context, inputs);
        m_reports.open(context, inputs);
        OutputFile* centroidsFile = context.openOutputIfNamed(m_centroids, OutputKind::Numbers, inputs);
        OutputFile* sceneFile = context.openOutputIfNamed(m_scene, OutputKind::Scene, inputs);

        Pacer& pacer = context.pacer();
        const bool unitRows = map ? map->cosine : wantsUnitRows(settings);
        const auto cells =
            m_outputs.needCells() || m_reports.wanted() ? TableInput::Cells::Keep : TableInput::Cells::Free;
        TableInput::Loaded input = map || m_reports.wanted() ? m_table.load(context, unitRows, cells)
                                                             : m_table.loadOnBackend(context, unitRows, cells);
        const Table& table = input.table;
        m_outputs.check(table);
        m_reports.check(&table, {});
        Stopwatch mapping(pacer);
        if (map) input.dataset = mapToCluster(context, std::move(input.dataset), *map);
        const double mapMilliseconds = map ? mapping.lap() : 0;
        const PointsInfo& info = input.points ? input.points->info() : input.dataset->info();
        method.requireMemory(settings, info, context.onGpu());
        m_clustering.chooseEffort(settings, info);
        const TableOptions options = map && map->cosine ? keepingAngles(m_table.options()) : m_table.options();
        const TableFile file{{QString::fromStdString(m_table.path())}, options.withDecisionsOf(table), {}, map};
        Scene scene{Setup::atEndOf(
            file, settings, table.features.fromUser(m_clustering.start(context, settings.k(), table.centroidNames())))};

        // A subject takes content that has `unscaled` rows, and no unit rows, for a map that is made already.
        const LoadedTable content{
            input.dataset, {std::shared_ptr<void>(), &table}, unitRows && !map, map ? input.dataset : nullptr};
        const std::shared_ptr<const Subject> subject =
            input.points
                ? nullptr
                : Subject::load(TableFile{{file.path}, options, {}, map}, content, {}, context.sharedBackend(), pacer);
        const Points* points = subject ? &subject->points() : input.points.get();
        Outcome outcome = method.run(
            *points, {.settings = settings, .edits = scene.setup.edits, .wantsLabels = m_outputs.needLabels()}, pacer);
        context.note(outcome.summary.notes);
        const Clusters& clusters = *outcome.last.shown;
        scene.setup.settings = RunSettings(outcome.summary.resolved(settings));
        const std::span<const double> centers = scene.model.emplace(modelOf(clusters, info)).centroids;
        scene.columns = ModelColumns::of(table);

        Stopwatch watch(pacer);
        m_outputs.write(context, table,
                        {std::move(outcome.labels), clusters.count(),
                         m_outputs.needCells() ? clusters.strengths(*points, pacer) : Strengths()});
        if (centroidsFile)
            context.note(exportCentroids(*centroidsFile, tableFormatOf(QString::fromStdString(m_centroids)), table,
                                         centers, pacer));
        if (sceneFile) sceneFile->write(encodeScene(scene, QString::fromStdString(m_scene), pacer));
        m_reports.write(context, {subject,
                                  outcome.last.shown,
                                  scene.setup.settings,
                                  {},
                                  !scene.setup.edits.empty(),
                                  QString::fromStdString(m_clustering.startFile()),
                                  QString::fromStdString(m_scene)});
        context.commitOutputs();

        Report report = reportOf(method, outcome, info.rows, info, context.backend(),
                                 {.read = input.readMilliseconds, .map = mapMilliseconds, .write = watch.lap()},
                                 map ? nullptr : &table);
        if (map) markAsOnMap(report, *map);
        addStreamed(report, points->streamed());
        const QJsonObject values = settingsToJson(settings);
        for (const Parameter& parameter : method.parameters)
            if (const QString key = QString::fromStdString(parameter.key);
                parameter.effort && parameter.place != Parameter::Place::Hidden)
                report.json[key] = values[key];
        addTableKeys(report.json, table);
        report.text = counted(clusters.count(), "cluster") + " in " + shapeOf(table) + ".\n" + report.text +
                      centroidTable(table, map ? std::span<const double>() : centers, outcome.last.sizes) +
                      noiseLine(outcome.last.noise);
        return report;
    }

private:
    TableInput m_table;
    LabelOutputs m_outputs;
    OnMapOptions m_onMap;
    ReportOutputs m_reports;
    std::string m_centroids, m_scene;
    MethodOptions m_clustering{methods(), MethodOptions::Input::Table};
};

} // namespace

std::unique_ptr<Command> makeClusterCommand() {
    return std::make_unique<ClusterCommand>();
}

} // namespace lloyd::cli
