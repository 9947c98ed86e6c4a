#pragma once

#include "app/export/image_exporter.h"
#include "gui/pages/image/palette_editor.h"

class QAction;
class QMenu;

namespace lloyd {

class Commands;
class ImageView;
class OutputBar;

/// The Palette menu, and the actions that write quantized images.
class ImageCommands : public QObject {
    Q_OBJECT
public:
    ImageCommands(Commands& commands, Document& document, DisplayModel& display, const ImageView& view,
                  OutputBar& output);

    /// See `PaletteEditor::merge`.
    void merge(int from, int to) { m_editor.merge(from, to); }

    /// Makes a row of buttons for the selected swatch.
    QWidget* makeSwatchBar();

private:
    void addLockActions(Commands& commands, QMenu* menu);
    void addSwatchActions(Commands& commands, QMenu* menu);
    void addFileActions(Commands& commands, QMenu* menu);
    void chooseColor(const QString& title, Argb initial, const std::function<void(Argb)>& take);
    void offerMerges();
    void showSelection();

    QWidget* m_window;
    Document* m_document;
    DisplayModel* m_display;
    OutputBar* m_output;
    PaletteEditor m_editor;
    ImageExporter m_exporter;
    QAction *m_pick = nullptr, *m_copy = nullptr, *m_lock = nullptr, *m_recolor = nullptr, *m_merge = nullptr,
            *m_restore = nullptr, *m_showAll = nullptr, *m_keepGamut = nullptr;
};

} // namespace lloyd
