#include "gui/pages/streams/streams_commands.h"

#include "app/document/document.h"
#include "app/io/output_file.h"
#include "app/jobs/file_writer.h"
#include "app/streams/outcome_json.h"
#include "gui/pages/streams/streams_page.h"
#include "gui/pages/view_tabs.h"
#include "gui/shell/commands.h"
#include "gui/widgets/dialogs.h"

#include <QMenu>

namespace lloyd {

void addStreamsActions(Commands& commands, Document& document, ViewTabs& views, FileWriter& writer) {
    StreamsPage& page = views.streams();
    const auto measure = [&] {
        page.measure();
        views.setCurrentIndex(ViewTabs::StreamsTab);
    };
    QAction* again = commands.add(commands.exploreMenu, "&Measure Streams", Qt::Key_M, measure,
                                  [&] { return document.engine().hasGpu(); });
    again->setToolTip("Runs the experiment of the Streams tab again. It needs a GPU.");
    page.offer(again);

    const auto ask = [&] {
        const std::optional<StreamsOutcome>& outcome = page.outcome();
        if (!outcome) return;
        Q_EMIT document.requested();
        const auto fill = [shown = *outcome](OutputFile& file, Pacer&) {
            file.write(encodeOutcome(shown));
            return std::vector<std::string>();
        };
        const DataFile* input = document.run() ? fileOf(document.run()->subject->recipe) : nullptr;
        const QString job = streamsJobNames().at(static_cast<int>(outcome->setup.job));
        chooseSavePath(views.window(), document, {"Export Trace", "Chrome trace (*.json)", "-trace", "json", job},
                       [&writer, fill, inputs = input ? QStringList{input->path} : QStringList()](const QString& path) {
                           writer.write(path, inputs, fill);
                       });
    };
    const auto available = [&] { return page.outcome() && !writer.writing(); };
    QAction* trace = commands.add(commands.exportMenu, "Streams &Trace…", {}, ask, available);
    trace->setToolTip("The timeline of the Streams tab as Chrome trace JSON, which Perfetto opens.");
    QObject::connect(&page, &StreamsPage::outcomeChanged, trace,
                     [trace, available] { trace->setEnabled(available()); });
}

} // namespace lloyd
