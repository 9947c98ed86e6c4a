#pragma once

#include <QMainWindow>

namespace lloyd {

class Commands;
class DisplayModel;
class Session;
class ViewTabs;

/// Lays out the views and panels of a session, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Session& session);

    /// Opens an image file; or, given no path, the sample blobs.
    void start(const QString& path = {});

private:
    void addCenter(ViewTabs* views, const Commands& commands);
    void addDocks(const Commands& commands);
    void addStatusBar(const Commands& commands);

    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Session* m_session;
    DisplayModel* m_display;
};

/// Gives the application its name, icon and style.
void setUpApplication();

} // namespace lloyd
