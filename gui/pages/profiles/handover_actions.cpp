#include "gui/pages/profiles/handover_actions.h"

#include "app/document/annotator.h"
#include "app/explore/soundness_check.h"
#include "app/report/html_report.h"
#include "app/report/profile_workbook.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QMainWindow>
#include <QMenu>

namespace lloyd {
namespace {

/// Shows the end of the finished run, and returns it.
TableResult resultOf(Document& document) {
    Q_EMIT document.requested();
    document.playback().seek(document.playback().lastIndex());
    const Run& run = *document.run();
    return {run.subject,
            run.frames.back().shown,
            run.summary ? run.summary->resolved(run.settings) : Settings(run.settings),
            document.annotations().styles,
            !run.edits.empty(),
            {},
            {},
            run.colors};
}

void exportReport(QWidget& window, PageContext& context, const SoundnessCheck& check, bool rows) {
    const TableResult result = resultOf(context.document);
    try {
        if (rows) checkRowsFitReport(result.table(), result.file().setAside);
    } catch (const Error& error) {
        return Q_EMIT context.document.failed(error.what());
    }
    const std::shared_ptr<const PlotSpace> space = context.explorer.look().space;
    const bool unfinished = space && space->embedding && space->embedding->unfolding;
    if (unfinished || context.explorer.activity())
        return Q_EMIT context.document.failed("The plot is not finished yet. Export the report when it is.");
    chooseSavePath(&window, context.document,
                   {rows ? "Export Report with Rows" : "Export Report",
                    "Web page (*.html)",
                    rows ? "-report-with-rows" : "-report",
                    "html",
                    {},
                    {"htm"}},
                   [&context, &check, result, space, rows](const QString& path) {
                       const ReportOptions options{rows, space, check.of(result.clusters)};
                       context.writer.write(path, {result.file().path},
                                            [result, options](OutputFile& file, Pacer& pacer) {
                                                return writeReport(file, result, options, pacer);
                                            });
                   });
}

void exportWorkbook(QWidget& window, PageContext& context) {
    chooseSavePath(&window, context.document, {"Export Profiles", "Workbook (*.xlsx)", "-profiles", "xlsx"},
                   [&context, result = resultOf(context.document)](const QString& path) {
                       context.writer.write(path, {result.file().path}, [result](OutputFile& file, Pacer& pacer) {
                           writeProfileWorkbook(file, result, pacer);
                           return std::vector<std::string>();
                       });
                   });
}

} // namespace

void addHandoverActions(Commands& commands, PageContext& context, const SoundnessCheck& check) {
    QWidget& window = commands.window();
    const auto available = [&context] {
        const Run* run = context.document.run();
        return run && run->subject->tableFile() && run->summary && !context.document.annotator().hasWaitingStyles() &&
               !context.writer.writing();
    };
    const auto add = [&](const QString& text, const QString& toolTip, const std::function<void()>& act) {
        QAction* action = commands.add(commands.tableMenu, text, {}, act, available);
        action->setToolTip(toolTip);
        commands.exportMenu->insertAction(commands.action("Export Rows with Cluster"), action);
    };
    add("Export Repor&t…", "One web page with the plot and what each cluster is. It holds no rows or identifiers.",
        [&] { exportReport(window, context, check, false); });
    add("Export Report w&ith Rows…", "The same page, with all of the table's rows.",
        [&] { exportReport(window, context, check, true); });
    add("Export Profiles as &Workbook…", "Each cluster's means, medians, sums and shares.",
        [&] { exportWorkbook(window, context); });
}

} // namespace lloyd
