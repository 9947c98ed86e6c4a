#include "app/cli/command.h"

#include "app/cli/clustering_report.h"
#include "app/cli/map_options.h"
#include "app/cli/page_output.h"
#include "app/cli/report_outputs.h"
#include "app/cli/table_report.h"
#include "app/io/input_file.h"
#include "app/runs/cluster_names.h"
#include "app/scenes/scene_data.h"
#include "app/subjects/mapped_rows.h"
#include "app/tables/table_writer.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd::cli {
namespace {

void note(Context& context, const QStringList& sentences) {
    for (const QString& sentence : sentences) context.note({sentence.toStdString()});
}

class ReplayCommand : public Command {
public:
    std::string name() const override { return "replay"; }
    std::string summary() const override { return "Run a saved scene again, with its edits"; }

    std::vector<Option> options() override {
        return m_reports.after(
            {{"SCENE", "FILE", "A .lloyd file", setText(m_path), true},
             {"--data", "FILE", "Where the scene's data is now. If it has changed, the same settings are run on it",
              setText(m_dataPath)},
             {"--labels", "OUT", "Write each row's or pixel's cluster, from 0", setText(m_labels)},
             {"--page", "OUT.html", "Write a web page that plays the run, with its captions", setText(m_page)}});
    }

    Report run(Context& context) override {
        Scene scene = readScene(QString::fromStdString(m_path));
        const Setup& setup = scene.setup;
        DataFile* source = fileOf(scene.setup.recipe);
        if (!source && !m_dataPath.empty())
            throw UsageError("--data cannot go with this scene, which holds its own data.");
        const std::vector inputs{m_path, m_dataPath, source ? source->path.toStdString() : ""};
        if (source && !m_dataPath.empty()) source->path = QString::fromStdString(m_dataPath);
        context.openTrace(inputs);
        OutputFile* labelsFile = context.openOutputIfNamed(m_labels, OutputKind::Numbers, inputs);
        OutputFile* pageFile = context.openOutputIfNamed(m_page, OutputKind::Report, inputs);
        m_reports.open(context, inputs);

        Pacer& pacer = context.pacer();
        context.begin("Reading");
        Stopwatch watch(pacer);
        const bool changed = settleData(scene, context);
        Content content = makeContent(setup.recipe, pacer, wantsUnitRows(setup.settings));
        OuterTimings timings{.read = source ? watch.lap() : 0};
        context.begin();
        const std::shared_ptr<const Subject> subject =
            Subject::load(setup.recipe, std::move(content), setup.settings.image.form, context.sharedBackend(), pacer);
        const MapSettings* map = clusteredMap(*subject);
        if (map) timings.map = watch.lap();
        note(context, subject->notes());
        const Table* table = subject->tableFile();
        m_reports.check(table, table ? std::get<TableFile>(setup.recipe).setAside : RowSet());

        Outcome outcome;
        const Frame& last = outcome.last;
        outcome.summary = completeRun({.subject = subject, .settings = setup.settings, .edits = setup.edits}, pacer,
                                      [&](Frame frame) { outcome.last = std::move(frame); });
        context.note(outcome.summary.notes);
        if (scene.model && scene.model->centroids != subject->info.toUser(last.shown->centers))
            context.note({"The centroids differ from those that were saved in the scene."});

        const std::size_t items = subject->image() ? subject->image()->pixels().size() : subject->info.rows;
        if (labelsFile) {
            context.begin("Writing");
            writeLabels(*labelsFile, tableFormatOf(QString::fromStdString(m_labels)),
                        subject->partitionOfItems(*last.shown, pacer), table ? table->rowMap : RowMap(items, {}),
                        pacer);
        }
        m_reports.write(context, {subject,
                                  last.shown,
                                  outcome.summary.resolved(setup.settings),
                                  stylesById(setup.annotations.styles, *last.shown),
                                  !setup.edits.empty(),
                                  {},
                                  QString::fromStdString(m_path)});
        if (pageFile) writePage(context, *pageFile, QString::fromStdString(m_path), QString::fromStdString(m_dataPath));
        context.commitOutputs();

        Report report = reportOf(setup.settings.method(), outcome, items, subject->info, context.backend(), timings,
                                 map ? nullptr : table);
        if (map) markAsOnMap(report, *map);
        if (table) addTableKeys(report.json, *table);
        report.json["data_changed"] = changed;
        if (table)
            report.json["rows_set_aside"] = static_cast<qint64>(std::get<TableFile>(setup.recipe).setAside.count());
        addStreamed(report, subject->points().streamed());
        report.text = counted(last.sizes.size(), "cluster") + " in " + counted(items, subject->words.item) + " (" +
                      titleOf(setup.recipe).toStdString() + "), with " + counted(setup.edits.size(), "edit") + ".\n" +
                      report.text;
        addClusterNames(report, namesOfClusters(setup.annotations.styles, last.shown->count()));
        return report;
    }

private:
    /// Makes the scene ready to run. Returns whether it is to run on changed data, for which naming
    /// that data in --data is the user's consent.
    bool settleData(Scene& scene, Context& context) const {
        const DataState state = checkData(scene, context.pacer());
        if (state == DataState::AsSaved) return false;
        const QString path = fileOf(scene.setup.recipe)->path;
        if (state == DataState::Missing)
            throw readError(path, m_dataPath.empty()
                                      ? "the scene's data file is no longer there. Say where it is with --data FILE"
                                      : "there is no such file");
        if (m_dataPath.empty())
            throw readError(path, "it has changed since the scene was saved, so the run would not be the same. To run "
                                  "the same settings on it as it is now, name it in --data FILE");
        scene = forChangedData(scene);
        context.note({"This is not the data that the scene was saved from. Its settings were run on it afresh, without "
                      "any edits by hand, names of clusters or choice of rows."});
        return true;
    }

    std::string m_path, m_dataPath, m_labels, m_page;
    ReportOutputs m_reports;
};

} // namespace

std::unique_ptr<Command> makeReplayCommand() {
    return std::make_unique<ReplayCommand>();
}

} // namespace lloyd::cli
