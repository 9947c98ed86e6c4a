#pragma once

#include "gui/paint/display.h"
#include "gui/widgets/commands.h"

namespace lloyd {

class Document;
class PageTabs;
class RecentFiles;

/// The actions that belong to no page or feature: opening, viewing, running, playing and help.
class StandardActions : public QObject {
    Q_OBJECT
public:
    StandardActions(Commands& commands, Document& document, DisplayModel& display, PageTabs& pages);

    // These actions also have buttons or check boxes.
    QList<QAction*> transport;
    QList<QAction*> displayOptions;

    RecentFiles* recentFiles = nullptr;

Q_SIGNALS:
    /// The user chose a file in the Open dialog, or pasted one.
    void fileChosen(const QString& path);

private:
    void addFileMenu(QMenu* menu);
    void addViewMenu(QMenu* menu);
    void addCameraActions(QMenu* menu);
    void addRunMenu(QMenu* menu);
    void addPlaybackActions(QMenu* menu);
    void addDisplayOption(QMenu* menu, const QString& text, const QKeySequence& key, bool Display::* option,
                          const Commands::Condition& applies);
    void paste();

    Commands& m_commands;
    Document* m_document;
    DisplayModel* m_display;
    PageTabs* m_pages;
};

} // namespace lloyd
