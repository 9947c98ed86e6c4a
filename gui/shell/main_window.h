#pragma once

#include <QMainWindow>

namespace lloyd {

class Commands;
class Docks;
class Document;
class EditCommands;
class PageContext;
class PageTabs;
class Presenter;
class RecentFiles;
class SceneCommands;
class StandardActions;
class TableCommands;
class ToolBar;
class WelcomeStrip;
class WorkspaceSwitcher;

/// Lays out the pages and panels of a document, which must outlive the window.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Document& document);

    /// Opens an image or a scene, or the preview of a table; or, given no path, the sample blobs.
    void start(const QString& path = {});

    RecentFiles& recentFiles() const { return *m_recentFiles; }
    const Presenter& presenter() const { return *m_presenter; }
    Docks& docks() const { return *m_docks; }
    WelcomeStrip& welcomeStrip() const { return *m_welcome; }

private:
    void addFileTools();
    void addCenter(const StandardActions& actions, QWidget* partBar);
    void addStatusBar();
    void addPresenter();
    void addWorkspaces();
    void showWorkspace();
    void showMenusForData();
    void showExported(const QString& path, qint64 bytes);

    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Document* m_document;
    PageContext* m_context;
    PageTabs* m_pages;
    Commands* m_commands;
    RecentFiles* m_recentFiles = nullptr;
    Presenter* m_presenter = nullptr;
    SceneCommands* m_scenes = nullptr;
    TableCommands* m_tables = nullptr;
    EditCommands* m_edits = nullptr;
    WorkspaceSwitcher* m_workspaces = nullptr;
    ToolBar* m_toolBar = nullptr;
    Docks* m_docks = nullptr;
    WelcomeStrip* m_welcome = nullptr;
    QWidget* m_displayOptions = nullptr;
};

} // namespace lloyd
