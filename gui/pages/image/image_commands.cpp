#include "gui/pages/image/image_commands.h"

#include "app/formats/palettes/palette_file.h"
#include "app/io/color_text.h"
#include "gui/pages/image/batch_dialog.h"
#include "gui/pages/image/export_dialog.h"
#include "gui/pages/image/output_bar.h"
#include "gui/views/image_view.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/dialogs.h"

#include <QColorDialog>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QMenu>
#include <QToolButton>

namespace lloyd {
namespace {

/// Skips to the result if playback is running, since a user who has not paused wants no intermediate frame.
void skipAnimation(Document& document) {
    if (document.playback().playing()) document.showResult();
}

} // namespace

ImageCommands::ImageCommands(Commands& commands, Document& document, DisplayModel& display, const ImageView& view,
                             OutputBar& output)
    : QObject(&commands),
      m_window(&commands.window()),
      m_document(&document),
      m_display(&display),
      m_output(&output),
      m_editor(document, display),
      m_exporter(document.engine()) {
    m_exporter.setParent(this);
    document.watch(m_exporter);
    connect(&m_editor, &PaletteEditor::failed, &document, &Document::failed);
    connect(&m_editor, &PaletteEditor::done, &commands, &Commands::done);
    connect(&m_exporter, &ImageExporter::saved, &commands, &Commands::exported);
    connect(&m_exporter, &ImageExporter::noted, &document, &Document::noted);

    addLockActions(commands, commands.paletteMenu);
    commands.paletteMenu->addSeparator();
    addSwatchActions(commands, commands.paletteMenu);
    commands.paletteMenu->addSeparator();
    addFileActions(commands, commands.paletteMenu);
    connect(&display, &DisplayModel::changed, this, &ImageCommands::showSelection);
    connect(&document.playback(), &Playback::frameChanged, this, &ImageCommands::showSelection);
    showSelection();

    connect(&view, &ImageView::picked, this, [this](Argb color) {
        m_display->set(&Display::picking, false);
        m_editor.lock(color);
    });
}

void ImageCommands::addLockActions(Commands& commands, QMenu* menu) {
    const auto hasPalette = [this] { return m_editor.hasPalette(); };
    m_pick = commands.add(
        menu, "&Pick a Colour to Lock", Qt::CTRL | Qt::Key_L,
        [this, &commands] {
            m_display->set(&Display::picking, !m_display->value().picking);
            Q_EMIT commands.done(m_display->value().picking ? "Click the colour to lock in the image." : "");
        },
        hasPalette);
    m_pick->setCheckable(true);
    m_pick->setIconText("Pick");
    m_pick->setToolTip("Click the image to keep that colour exactly, while the others cluster around it.");
    commands.add(
        menu, "Lock &Any Colour…", {},
        [this] { chooseColor("Colour to Lock", 0xffffffff, [this](Argb color) { m_editor.lockSrgb(color); }); },
        hasPalette);
    QAction* unlock = commands.add(
        menu, "&Unlock All", {}, [this] { m_editor.unlockAll(); },
        [this] { return !m_document->settings().image.locked.empty(); });
    unlock->setToolTip("Lets every colour move again.");
    m_keepGamut = commands.add(
        menu, "Keep Wide &Gamut", {}, [this] { m_editor.toggleGamut(); }, [this] { return m_editor.canKeepGamut(); });
    m_keepGamut->setCheckable(true);
    m_keepGamut->setToolTip("Keeps the colours that sRGB lacks, and puts the image's profile into a PNG or a WebP.");
}

void ImageCommands::addSwatchActions(Commands& commands, QMenu* menu) {
    const auto hasPalette = [this] { return m_editor.hasPalette(); };
    commands.add(menu, "&Next Swatch", Qt::CTRL | Qt::Key_Period, [this] { m_editor.selectNext(1); }, hasPalette);
    commands.add(menu, "Pre&vious Swatch", Qt::CTRL | Qt::Key_Comma, [this] { m_editor.selectNext(-1); }, hasPalette);
    m_copy = commands.add(menu, "&Copy Hex Value", QKeySequence::Copy, [this] { m_editor.copySelected(); });
    m_copy->setToolTip("Copies this hex value.");
    m_lock = commands.add(menu, "&Lock Swatch", {}, [this] {
        if (const auto color = m_editor.selected())
            m_editor.isLocked(*color) ? m_editor.unlock(*color) : m_editor.lock(*color);
    });
    m_lock->setToolTip("A locked colour is kept exactly, while the others cluster around it.");
    m_recolor = commands.add(menu, "&Recolour Swatch…", {}, [this] {
        chooseColor("Recolour Swatch", m_editor.selectedAsShown().value_or(0),
                    [this](Argb color) { m_editor.recolorSelected(color); });
    });
    m_recolor->setIconText("Recolour…");
    m_recolor->setToolTip(
        "Paints this swatch's pixels in another colour. Lock it first for that to last through new settings.");
    m_merge = commands.add(menu, "Merge Swatch Int&o…", Qt::CTRL | Qt::Key_J, [this] { offerMerges(); });
    m_merge->setIconText("Merge Into…");
    m_merge->setToolTip("Gives this swatch's pixels to another, as dragging it onto that one does.");
    m_restore = commands.add(menu, "Res&tore Swatch", {}, [this] { m_editor.restoreSelected(); });
    m_restore->setIconText("Restore");
    m_restore->setToolTip(
        "Goes back to the colour that k-means found, and brings back the swatches that were merged into it.");
    m_showAll = commands.add(menu, "&Show All Colours", {}, [this] { m_editor.selectNone(); });
    m_showAll->setIconText("Show All");
    m_showAll->setToolTip("Shows the whole image again.");
}

void ImageCommands::addFileActions(Commands& commands, QMenu* menu) {
    const auto hasPalette = [this] { return m_editor.hasPalette(); };
    commands.add(
        menu, "&Import Palette…", {},
        [this] {
            chooseOpenPath(m_window, *m_document, "Import Palette",
                           "Palettes (*.gpl *.ase *.pal *.act *.hex *.txt *.png *.gif *.bmp)",
                           [this](const QString& path) { m_editor.importPalette(path); });
        },
        hasPalette);
    commands.add(
        menu, "&Export Palette…", {},
        [this] {
            skipAnimation(*m_document);
            chooseSavePath(m_window, *m_document, {"Export Palette", paletteFileFilter(), "-palette", "gpl"},
                           [this](const QString& path) { m_editor.exportPalette(path); });
        },
        hasPalette);
    commands.add(menu, "Quantize &Many Files…", {}, [this] {
        chooseManyImages(m_window, *m_document,
                         [this](const QStringList& paths) { (new BatchDialog(m_window, *m_document, paths))->open(); });
    });
    QAction* exportImage = commands.add(
        commands.fileMenu, "&Export Image…", Qt::CTRL | Qt::Key_E,
        [this] {
            skipAnimation(*m_document);
            (new ExportDialog(m_window, *m_document, *m_display, m_exporter, *m_output))->open();
        },
        [this] { return m_editor.hasPalette() && !m_exporter.writing(); });
    commands.fileMenu->insertAction(commands.exportMenu->menuAction(), exportImage);
}

void ImageCommands::chooseColor(const QString& title, Argb initial, const std::function<void(Argb)>& take) {
    m_document->playback().pause();
    auto* dialog = new QColorDialog(QColor::fromRgba(initial), m_window);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QColorDialog::ShowAlphaChannel, m_document->run()->subject->info.columns == 4);
    connect(dialog, &QColorDialog::colorSelected, this, [take](const QColor& color) { take(color.rgba()); });
    dialog->open();
}

void ImageCommands::offerMerges() {
    m_document->playback().pause();
    auto* menu = new QMenu(m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setAccessibleName("Merge Into");
    for (const auto& [id, color] : m_editor.othersByLikeness()) {
        QPixmap patch(16, 16);
        patch.fill(QColor::fromRgba(color));
        menu->addAction(patch, hexOf(color), this,
                        [this, to = id] { m_editor.merge(m_display->value().selectedCluster, to); });
    }
    if (menu->isEmpty()) return menu->deleteLater();
    menu->popup(m_output->mapToGlobal(QPoint(0, -menu->sizeHint().height())));
    menu->setActiveAction(menu->actions().front());
}

void ImageCommands::showSelection() {
    const std::optional<Argb> found = m_editor.selected(), shown = m_editor.selectedAsShown();
    for (QAction* action : {m_copy, m_lock, m_recolor, m_merge, m_showAll}) action->setEnabled(found.has_value());
    m_restore->setEnabled((found && m_editor.gamut().toSrgb(*found) != shown) || m_editor.selectedHasMerges());
    m_keepGamut->setChecked(m_editor.gamut().isWide());
    m_pick->setChecked(m_display->value().picking);
    m_copy->setIconText(shown ? "Copy " + hexOf(*shown) : "Copy");
    const bool locked = found && m_editor.isLocked(*found);
    m_lock->setText(locked ? "Un&lock Swatch" : "&Lock Swatch");
    m_lock->setIconText(locked ? "Unlock" : "Lock");
}

QWidget* ImageCommands::makeSwatchBar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(6, 3, 6, 0);
    for (QAction* action : {m_copy, m_lock, m_recolor, m_merge, m_restore, m_showAll})
        row->addWidget(makeToolButton(action));
    row->insertStretch(row->count() - 1);
    bar->hide();
    connect(m_showAll, &QAction::enabledChanged, bar, &QWidget::setVisible);
    return bar;
}

} // namespace lloyd
