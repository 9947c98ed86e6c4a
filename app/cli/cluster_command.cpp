#include "app/cli/command.h"

#include "app/cli/clustering_options.h"
#include "app/cli/clustering_report.h"
#include "app/cli/table_input.h"
#include "app/scene/scene.h"
#include "app/tables/column_choice.h"
#include "app/tables/table_writer.h"
#include "compute/core/text.h"

namespace lloyd::cli {
namespace {

std::string centroidTable(const std::vector<std::string>& names, std::span<const double> centroids,
                          std::span<const double> sizes) {
    constexpr std::size_t mostColumns = 8;
    const std::size_t shown = std::min(names.size(), mostColumns);
    std::vector<std::string> heading{"cluster", "rows"};
    heading.insert(heading.end(), names.begin(), names.begin() + static_cast<std::ptrdiff_t>(shown));
    if (shown < names.size()) heading.emplace_back("...");
    return clusterTable(heading, sizes.size(), [&](std::size_t index) {
        std::vector<std::string> cells{std::to_string(index), grouped(static_cast<std::uint64_t>(sizes[index]))};
        for (const double value : centroids.subspan(index * names.size(), shown)) cells.push_back(rounded(value, 6));
        return cells;
    });
}

TableFormat formatOf(const std::string& path) {
    return tableFormatOf(QString::fromStdString(path));
}

class ClusterCommand : public Command {
public:
    std::string name() const override { return "cluster"; }
    std::string summary() const override { return "Cluster the rows of a table"; }

    std::vector<Option> options() override {
        return m_clustering.after(
            m_table.before(
                {{"--labels", "OUT", "Write each row's cluster, from 0", setText(m_labels)},
                 {"--centroids", "OUT", "Write the centroids as a table that --init reads", setText(m_centroids)},
                 {"--save", "SCENE", "Write a scene that the window opens and replay repeats", setText(m_scene)}}),
            "1");
    }

    Report run(Session& session) override {
        m_clustering.check();
        const auto open = [&](const std::string& path) {
            return path.empty() ? nullptr : &session.openOutput(path, {m_table.path(), m_clustering.startFile()});
        };
        OutputFile* labelsFile = open(m_labels);
        OutputFile* centroidsFile = open(m_centroids);
        OutputFile* sceneFile = open(m_scene);

        Pacer& pacer = session.pacer();
        const TableInput::Loaded input = m_table.load(session);
        const Plan plan = m_clustering.plan(session, input.columnNames, 1);
        const auto points = session.backend().load(input.dataset, pacer);
        const PointsInfo& info = points->info();
        const Clustering clustering = cluster(*points, plan, pacer);
        session.note(clustering.notes);
        const std::vector<double> centroids = info.toUser(clustering.centroids->values);

        OuterTimings timings{.read = input.readMilliseconds};
        Stopwatch watch(pacer);
        const Labels labels = labelsFile ? clustering.assignment->rowLabels(pacer) : Labels();
        timings.download = watch.lap();
        session.begin("Writing");
        if (labelsFile) writeLabels(*labelsFile, formatOf(m_labels), labels, pacer);
        if (centroidsFile) {
            RowSource rows = rowsOf({std::span(centroids), info.columns});
            if (input.columnNames.front() != "1") rows.columnNames = input.columnNames;
            writeTable(*centroidsFile, formatOf(m_centroids), rows, NumberType::Float64, pacer);
        }
        if (sceneFile)
            sceneFile->write(encodeScene(
                {.setup = Setup::atEndOf(TableFile{{QString::fromStdString(m_table.path())}, m_table.options()}, plan),
                 .model = Model{centroids, info.units}},
                QString::fromStdString(m_scene), pacer));
        session.commitOutputs();
        timings.write = watch.lap();

        Report report = reportOf(clustering, info.rows, info, session.backend(), timings);
        report.json["columns"] = jsonArray(input.columnNames);
        report.text = counted(clustering.sizes.size(), "cluster") + " in " + counted(info.rows, "row") + " of " +
                      counted(info.columns, "column") + " (" + listed(input.columnNames) + ").\n" + report.text +
                      centroidTable(input.columnNames, centroids, clustering.sizes);
        return report;
    }

private:
    TableInput m_table;
    std::string m_labels, m_centroids, m_scene;
    ClusteringOptions m_clustering;
};

} // namespace

std::unique_ptr<Command> makeClusterCommand() {
    return std::make_unique<ClusterCommand>();
}

} // namespace lloyd::cli
