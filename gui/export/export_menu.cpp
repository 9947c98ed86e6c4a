#include "gui/export/export_menu.h"

#include "gui/export/exporter.h"
#include "gui/export/figure_dialog.h"
#include "gui/export/page_recording.h"
#include "gui/export/share_dialog.h"
#include "gui/pages/page_tabs.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

namespace lloyd {
namespace {

void holdStill(const PageTabs& pages) {
    pages.timeline().hold(pages.timeline().position());
}

void saveFigure(const FigureDialog& choices, Document& document, PageTabs& pages, Exporter& exporter) {
    const QStringList formats{"png", "svg", "pdf"};
    const QString chosen = choices.suffix();
    chooseSavePath(pages.window(), document,
                   {"Export Figure", chosen.toUpper() + " figure (*." + chosen + ')', "-figure", chosen, {}, formats},
                   [&, formats, chosen](const QString& path) {
                       const QString typed = QFileInfo(path).suffix().toLower();
                       exporter.exportFigure(pages.page().figure(), choices.figureStyle(),
                                             formats.contains(typed) ? typed : chosen, path);
                   });
}

void copyFigure(const FigureDialog& choices, Commands& commands, PageTabs& pages, Exporter& exporter) {
    exporter.drawFigure(pages.page().figure(), choices.figureStyle(), [&commands](const QImage& figure) {
        QGuiApplication::clipboard()->setImage(figure);
        Q_EMIT commands.done(QString("Copied the figure, of %1 × %2 pixels.").arg(figure.width()).arg(figure.height()));
    });
}

void addFigureActions(Commands& commands, Document& document, PageTabs& pages, Exporter& exporter,
                      const Commands::Condition& enabled) {
    // The dialog is made at first need, and then keeps the user's choices.
    const auto choices = [&]() -> FigureDialog& {
        holdStill(pages);
        if (auto* made = pages.window()->findChild<FigureDialog*>()) return *made;
        auto* dialog = new FigureDialog(pages, exporter);
        QObject::connect(dialog, &FigureDialog::saveWanted, dialog,
                         [&, dialog] { saveFigure(*dialog, document, pages, exporter); });
        QObject::connect(dialog, &FigureDialog::copyWanted, dialog,
                         [&, dialog] { copyFigure(*dialog, commands, pages, exporter); });
        return *dialog;
    };
    commands.add(
                commands.exportMenu, "Fig&ure…", Qt::CTRL | Qt::Key_P, [choices] { choices().open(); }, enabled)
        ->setToolTip("The tab that is shown, laid out for a slide, as PNG, SVG or PDF.");
    commands
        .add(
            commands.exportMenu, "Cop&y Figure", Qt::CTRL | Qt::SHIFT | Qt::Key_P,
            [&, choices] { copyFigure(choices(), commands, pages, exporter); }, enabled)
        ->setToolTip("Puts that figure on the clipboard, at the size and in the look that were last chosen.");
}

} // namespace

void addExportActions(Commands& commands, PageContext& context, PageTabs& pages, Exporter& exporter,
                      const std::function<Lesson()>& lesson) {
    using Write = std::function<void(const QString&)>;
    QMenu* menu = commands.exportMenu;
    Document& document = context.document;
    const Commands::Condition hasView = [&] { return document.run() && !exporter.activity(); };
    const Commands::Condition hasRun = [&, hasView] {
        return hasView() && !document.run()->growing && !document.run()->frames.empty();
    };
    const Commands::Condition iterates = [&, hasRun] {
        return hasRun() && document.run()->settings.method().iterates();
    };
    const Commands::Condition showsRun = [&, hasRun] { return hasRun() && pages.page().canvas(); };

    addFigureActions(commands, document, pages, exporter, hasView);
    const auto share = [&, lesson] {
        holdStill(pages);
        openShareDialog(*pages.window(), document, exporter, PageRecording(context, pages, lesson()));
    };
    commands.add(menu, "Share as We&b Page…", {}, share, [&] { return PageRecording::isPossible(context); })
        ->setToolTip("One file in which anyone can play this run with its captions, offline and on a phone too.");
    menu->addSeparator();

    const auto add = [&](const QString& text, const QKeySequence& key, const FileKind& kind,
                         const Commands::Condition& enabled, const Write& write) {
        const auto ask = [&, kind, write] {
            holdStill(pages);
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
