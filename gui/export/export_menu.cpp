#include "gui/export/export_menu.h"

#include "gui/export/exporter.h"
#include "gui/pages/page_tabs.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QMenu>

namespace lloyd {

void addExportActions(QMenu* menu, Commands& commands, Document& document, PageTabs& pages, Exporter& exporter) {
    using Write = std::function<void(const QString&)>;
    const Commands::Condition hasView = [&] { return document.run() && !exporter.activity(); };
    const Commands::Condition hasRun = [&, hasView] {
        return hasView() && !document.run()->growing && !document.run()->frames.empty();
    };
    const Commands::Condition iterates = [&, hasRun] {
        return hasRun() && document.run()->settings.method().iterates();
    };
    const Commands::Condition showsRun = [&, hasRun] { return hasRun() && pages.page().canvas(); };

    const auto add = [&](const QString& text, const QKeySequence& key, const FileKind& kind,
                         const Commands::Condition& enabled, const Write& write) {
        const auto ask = [&, kind, write] {
            pages.timeline().hold(pages.timeline().position());
            chooseSavePath(pages.window(), document, kind, write);
        };
        return commands.add(menu, text, key, ask, enabled);
    };
    const auto ofView = [&](void (Exporter::*write)(QWidget&, const QString&)) {
        return [&, write](const QString& path) { (exporter.*write)(pages.page().figure(), path); };
    };
    add("View as &PNG…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, {"Export View", "PNG image (*.png)", "-view", "png"},
        hasView, ofView(&Exporter::exportPng))
        ->setToolTip("The tab that is shown, pixel for pixel.");
    add("View as &SVG…", {}, {"Export View", "SVG drawing (*.svg)", "-view", "svg"}, hasView,
        ofView(&Exporter::exportSvg))
        ->setToolTip("The tab that is shown, as shapes and text that stay sharp at any size.");
    add("Run as Animated &GIF…", Qt::CTRL | Qt::SHIFT | Qt::Key_G,
        {"Export Animation", "Animated GIF (*.gif)", "-run", "gif"}, showsRun, ofView(&Exporter::exportGif))
        ->setToolTip("The whole run in this view, at the speed that playback is set to.");
    add("Run as Numbered &Frames…", {}, {"Export Frames to a New Folder", "New folder (*)", "-frames", ""}, showsRun,
        ofView(&Exporter::exportFrames))
        ->setToolTip("A new folder with a PNG of this view for each half-step.");
    add("Iterations as &CSV…", {}, {"Export Iterations", "CSV table (*.csv)", "-iterations", "csv"}, iterates,
        [&](const QString& path) { exporter.exportCsv(path); })
        ->setToolTip("The inertia or likelihood, the points that changed cluster and the time of each iteration.");
}

} // namespace lloyd
