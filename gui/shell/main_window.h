#pragma once

#include <QMainWindow>

namespace lloyd {

class Commands;
class Document;
class PageContext;
class PageTabs;
class Presenter;
class RecentFiles;
class SceneCommands;
class StandardActions;
class TableCommands;

/// Lays out the pages and panels of a document, which must outlive the window.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Document& document);

    /// Opens an image or a scene, or the preview of a table; or, given no path, the sample blobs.
    void start(const QString& path = {});

    RecentFiles& recentFiles() const { return *m_recentFiles; }
    const Presenter& presenter() const { return *m_presenter; }

private:
    void addFileTools();
    void addCenter(const StandardActions& actions, QWidget* partBar);
    void addDocks();
    void addStatusBar();
    void addPresenter();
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
};

/// Gives the application its name, icon and style.
void setUpApplication();

} // namespace lloyd
