#pragma once

#include "gui/paint/display.h"

#include <QKeySequence>
#include <QList>

#include <functional>

class QAction;
class QMainWindow;
class QMenu;

namespace lloyd {

class RecentFiles;
class Document;
class ViewTabs;

/// A window's menus: every action, what it does, and when it is available.
class Commands : public QObject {
    Q_OBJECT
public:
    using Condition = std::function<bool()>;

    Commands(QMainWindow& window, Document& document, DisplayModel& display, ViewTabs& views);

    /// The action's object name is its text without the marks of a mnemonic or a dialog.
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& key, const std::function<void()>& act,
                 const Condition& enabled = {});

    // Those that also have a button.
    QAction* open = nullptr;
    QAction* runAgain = nullptr;
    QAction* newSeed = nullptr;
    QAction* compare = nullptr;
    QAction* cancel = nullptr;
    QList<QAction*> transport;
    QList<QAction*> displayOptions;

    // For the window to fill, or to add to.
    RecentFiles* recentFiles = nullptr;
    QMenu* fileMenu = nullptr;
    QMenu* editMenu = nullptr;
    QMenu* runMenu = nullptr;
    QMenu* exploreMenu = nullptr;
    QMenu* exportMenu = nullptr;
    QMenu* tableMenu = nullptr;
    QMenu* paletteMenu = nullptr;
    QMenu* viewMenu = nullptr;
    QMenu* panelsMenu = nullptr;

Q_SIGNALS:
    void failed(const QString& message);
    /// In the Open dialog, or by pasting it.
    void fileChosen(const QString& path);

private:
    void addFileMenu(QMenu* menu);
    void addViewMenu(QMenu* menu);
    void addCameraActions(QMenu* menu);
    void addExploreMenu(QMenu* menu);
    void addRunMenu(QMenu* menu);
    void addPlaybackActions(QMenu* menu);

    void addDisplayOption(QMenu* menu, const QString& text, const QKeySequence& key, bool Display::* option,
                          const Condition& applies);

    /// Calls `refresh` now, and whenever the document, playback or the tab changes.
    void track(const std::function<void()>& refresh);

    void paste();

    QMainWindow* m_window;
    Document* m_document;
    DisplayModel* m_display;
    ViewTabs* m_views;
};

} // namespace lloyd
