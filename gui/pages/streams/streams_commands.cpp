#include "gui/pages/streams/streams_page.h"

#include "app/io/output_file.h"
#include "app/streams/outcome_json.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QMenu>

namespace lloyd {

void StreamsPage::addActions(Commands& commands) {
    FileWriter& writer = context().writer;
    const auto measureAndShow = [this] {
        measure();
        Q_EMIT wanted();
    };
    QAction* again = commands.add(commands.exploreMenu, "&Measure Streams", Qt::Key_M, measureAndShow,
                                  [&] { return document().engine().hasGpu(); });
    again->setToolTip("Runs the experiment of the Streams tab again. It needs a GPU.");
    offer(again);

    const auto ask = [&] {
        const std::optional<StreamsOutcome>& experiment = outcome();
        if (!experiment) return;
        Q_EMIT document().requested();
        const auto fill = [shown = *experiment](OutputFile& file, Pacer&) {
            file.write(encodeOutcome(shown));
            return std::vector<std::string>();
        };
        const DataFile* input = document().run() ? fileOf(document().run()->subject->recipe) : nullptr;
        const QString job = streamsJobNames().at(static_cast<int>(experiment->setup.job));
        chooseSavePath(window(), document(), {"Export Trace", "Chrome trace (*.json)", "-trace", "json", job},
                       [&writer, fill, inputs = input ? QStringList{input->path} : QStringList()](const QString& path) {
                           writer.write(path, inputs, fill);
                       });
    };
    const auto available = [&] { return outcome() && !writer.writing(); };
    QAction* trace = commands.add(commands.exportMenu, "Streams Tr&ace…", {}, ask, available);
    trace->setToolTip("The timeline of the Streams tab as Chrome trace JSON, which Perfetto opens.");
    connect(this, &StreamsPage::outcomeChanged, trace, [trace, available] { trace->setEnabled(available()); });
}

} // namespace lloyd
