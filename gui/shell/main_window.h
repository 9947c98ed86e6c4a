#pragma once

#include <QMainWindow>

namespace lloyd {

class Commands;
class DisplayModel;
class FileWriter;
class ImageCommands;
class Presenter;
class RecentFiles;
class SceneCommands;
class Document;
class TableCommands;
class ViewTabs;

/// Lays out the views and panels of a document, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Document& document);

    /// Opens an image or a scene, or the preview of a table; or, given no path, the sample blobs.
    void start(const QString& path = {});

    RecentFiles& recentFiles() const { return *m_recentFiles; }
    const Presenter& presenter() const { return *m_presenter; }

private:
    void addCenter(ViewTabs* views, const Commands& commands);
    void addDocks(const Commands& commands, QAction* improve);
    void addStatusBar(const Commands& commands);
    void addFileTools(Commands& commands, ViewTabs& views);
    void addPresenter(Commands& commands, ViewTabs& views);
    void showExported(const QString& path, qint64 bytes);

    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Document* m_document;
    DisplayModel* m_display;
    RecentFiles* m_recentFiles = nullptr;
    Presenter* m_presenter = nullptr;
    SceneCommands* m_scenes = nullptr;
    ImageCommands* m_images = nullptr;
    TableCommands* m_tables = nullptr;
    FileWriter* m_writer; ///< For the exports of the Distances and Streams tabs.
};

/// Gives the application its name, icon and style.
void setUpApplication();

} // namespace lloyd
